#pragma once

#include <vector>

#include "base/size.hpp"
#include "training/metrics.hpp"

namespace mlp {

/// The metrics of a run at evenly spaced epochs. When it is full it drops every other point and doubles the
/// spacing, so which epochs it holds depends only on how far the run has come.
class History {
 public:
  static constexpr Size kCapacity = 256;

  explicit History(Epoch spacing) : spacing_(spacing), next_(spacing) {}

  [[nodiscard]] Epoch next_epoch() const { return next_; }
  [[nodiscard]] const std::vector<Metrics>& points() const { return points_; }

  void record(const Metrics& metrics) {
    points_.push_back(metrics);
    if (points_.size() == kCapacity) {
      spacing_ *= 2;
      std::erase_if(points_, [&](const Metrics& point) { return point.epoch % spacing_ != 0; });
    }
    skip_past(metrics.epoch);
  }

  void skip_past(Epoch epoch) { next_ = (epoch / spacing_ + 1) * spacing_; }

 private:
  Epoch spacing_, next_;
  std::vector<Metrics> points_;
};

}  // namespace mlp
