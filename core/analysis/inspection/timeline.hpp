#pragma once

#include <algorithm>

#include "analysis/boundary.hpp"
#include "analysis/survey.hpp"

namespace mlp {

struct LayerActivity {
  /// Root mean squares, or null if they overflow.
  std::optional<double> gradient, weights;
  /// The share of units and rows that are not on the flat part of the curve.
  double active;
};

struct LayerMoment {
  Epoch epoch;
  std::vector<LayerActivity> layers;
};

/// Snapshots of a run, from which any earlier epoch is a short replay away. They are thinned to a fixed number
/// and a fixed amount of memory. Where they lie changes how long a replay takes, and never its result.
class Timeline {
 public:
  /// Keeps the trainer's state, if it is between two epochs.
  void remember(Trainer& trainer) {
    const auto epoch_of = [](const Moment& moment) { return moment.snapshot.epoch; };
    const auto place = std::ranges::lower_bound(moments_, trainer.epoch(), {}, epoch_of);
    if (trainer.inside_epoch() || (place != moments_.end() && epoch_of(*place) == trainer.epoch())) return;
    moments_.insert(place, {trainer.snapshot(), {}});
    if (moments_.size() <= std::clamp<Size>(kMostParametersKept / trainer.network().size(), 2, kMostMoments)) return;

    // Remove the snapshot whose two neighbours are closest together, so that the rest stay evenly spread.
    const auto gap_without = [&](Size index) { return epoch_of(moments_[index + 1]) - epoch_of(moments_[index - 1]); };
    Size spare = 1;
    for (Size index = 2; index + 1 < moments_.size(); ++index) {
      if (gap_without(index) < gap_without(spare)) spare = index;
    }
    moments_.erase(moments_.begin() + static_cast<std::ptrdiff_t>(spare));
  }

  /// Drops the snapshots of this epoch and later ones, which a change here has outdated.
  void forget_from(Epoch epoch) {
    std::erase_if(moments_, [&](const Moment& moment) { return moment.snapshot.epoch >= epoch; });
  }

  /// Puts the trainer at the latest known state that is not after `epoch`; advancing does the rest.
  void approach(Trainer& trainer, Epoch epoch) {
    const Trainer::Snapshot* nearest = nullptr;
    for (const Moment& moment : moments_) {
      if (moment.snapshot.epoch <= epoch) nearest = &moment.snapshot;
    }
    const bool must_go_back = trainer.epoch() > epoch || (trainer.epoch() == epoch && trainer.inside_epoch());
    if (nearest != nullptr && (must_go_back || nearest->epoch > trainer.epoch())) {
      trainer.restore(*nearest);
    } else if (must_go_back) {
      trainer.restart();
    }
  }

  /// One for each snapshot before now, and one for now.
  std::vector<LayerMoment> describe_layers(Trainer& trainer) {
    remember(trainer);
    std::vector<LayerMoment> list;
    for (Moment& moment : moments_) {
      if (moment.snapshot.epoch > trainer.epoch()) break;
      if (moment.layers.empty()) moment.layers = measure_layers(trainer, moment.snapshot.descent.parameters);
      list.push_back({moment.snapshot.epoch, moment.layers});
    }
    if (trainer.inside_epoch() && (list.empty() || list.back().epoch != trainer.epoch())) {
      list.push_back({trainer.epoch(), measure_layers(trainer, trainer.parameters())});
    }
    return list;
  }

 private:
  static constexpr Size kMostMoments = 64;
  /// 64 MB, with an optimizer's two moments.
  static constexpr Size kMostParametersKept = 5'300'000;

  struct Moment {
    Trainer::Snapshot snapshot;
    /// Measured when first asked for.
    std::vector<LayerActivity> layers;
  };

  static std::vector<LayerActivity> measure_layers(const Trainer& trainer, const Buffer& parameters) {
    std::vector<LayerActivity> layers;
    for (const LayerSurvey& layer : survey(trainer, parameters)) {
      double flat = 0;
      for (const UnitSurvey& unit : layer.units) flat += unit.flat_share;
      const double active = 1 - flat / static_cast<double>(layer.units.size());
      layers.push_back({if_finite(layer.gradient), if_finite(layer.weights), active});
    }
    return layers;
  }

  std::vector<Moment> moments_;
};

}  // namespace mlp
