#pragma once

#include "analysis/comparison/summary.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp::api {

/// A comparison as other languages see it. Any number of copies may each do some of its runs, and one collect them.
class Comparison {
 public:
  explicit Comparison(const Field& spec) : plan_(read_plan(spec)), outcomes_(plan_.runs()) {}

  [[nodiscard]] double runs() const { return static_cast<double>(plan_.runs()); }
  /// Works on a run, and returns true once it has ended.
  bool advance(double run, double work);
  /// { side } → the record of the run that has just ended, with its surface if a side is given.
  Json record(const Field& request);
  /// Takes the record of a run.
  Json add(const Field& record);

  /// { runs: whether to list them }
  Json summary(const Field& request);
  /// A run's number → its experiment.
  Json experiment(const Field& run);

 private:
  Plan plan_;
  Outcomes outcomes_;

  Size current_ = 0;
  std::optional<Trainer> trainer_;
  std::vector<double> losses_;
};

}  // namespace mlp::api
