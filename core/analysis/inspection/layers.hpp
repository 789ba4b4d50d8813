#pragma once

#include <map>

#include "analysis/boundary.hpp"
#include "analysis/survey.hpp"
#include "training/timeline.hpp"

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

/// Each layer's activity along a run. Each of the timeline's snapshots is measured once, when first asked for.
class LayerHistory {
 public:
  /// One for each snapshot before now, and one for now.
  std::vector<LayerMoment> describe(Trainer& trainer, Timeline& timeline) {
    timeline.remember(trainer);
    auto known = std::exchange(measured_, {});
    std::vector<LayerMoment> list;
    for (const auto& [snapshot, serial] : timeline.moments()) {
      auto& layers = measured_[serial] = std::move(known[serial]);
      if (snapshot.epoch > trainer.epoch()) continue;
      if (layers.empty()) layers = measure_layers(trainer, snapshot.descent.parameters);
      list.push_back({snapshot.epoch, layers});
    }
    if (trainer.inside_epoch() && (list.empty() || list.back().epoch != trainer.epoch())) {
      list.push_back({trainer.epoch(), measure_layers(trainer, trainer.parameters())});
    }
    return list;
  }

 private:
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

  std::map<Size, std::vector<LayerActivity>> measured_;
};

}  // namespace mlp
