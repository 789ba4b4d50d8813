#pragma once

#include <algorithm>

#include "training/trainer.hpp"

namespace mlp {

/// Snapshots of a run, from which any earlier epoch is a short replay away. They are thinned to a fixed number
/// and a fixed amount of memory. Where they lie changes how long a replay takes, and never its result.
class Timeline {
 public:
  struct Moment {
    Trainer::Snapshot snapshot;
    /// No two snapshots share it, so what was measured on one can be kept under it.
    Size serial;
  };

  /// Keeps the trainer's state, if it is between two epochs.
  void remember(Trainer& trainer) {
    const auto epoch_of = [](const Moment& moment) { return moment.snapshot.epoch; };
    const auto place = std::ranges::lower_bound(moments_, trainer.epoch(), {}, epoch_of);
    if (trainer.inside_epoch() || (place != moments_.end() && epoch_of(*place) == trainer.epoch())) return;
    moments_.insert(place, {trainer.snapshot(), ++taken_});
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

  /// In order of epoch.
  [[nodiscard]] const std::vector<Moment>& moments() const { return moments_; }

 private:
  static constexpr Size kMostMoments = 64;
  /// 64 MB, with an optimizer's two moments.
  static constexpr Size kMostParametersKept = 5'300'000;

  std::vector<Moment> moments_;
  Size taken_ = 0;
};

}  // namespace mlp
