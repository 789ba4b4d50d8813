#pragma once

#include "analysis/diagnosis/suspect.hpp"

namespace mlp {

/// All that trials need to know of a run. It is plain data, so that they can be made in another worker.
struct Inquiry {
  /// None for a healthy run.
  std::vector<Suspect> suspects;
  /// The settings in force, on a sample of the data if that is large.
  ExperimentJson experiment;
  /// The size of that sample.
  Omittable<Size> rows;
  /// The epoch that the run is at, and how many each trial is trained for.
  Epoch epoch = 0, epochs = 0;
  Size seeds = 0;
  /// Whether even the shortest useful trials take so long that the user should be asked first.
  bool is_costly = false;
  /// Whether the run falls short on its training rows, so that another seed's success would mean a local minimum.
  bool is_poor = false;
  bool is_held_back = false;
  FitMeasure measure = FitMeasure::accuracy;
  /// The run's score, and the one that a remedy should reach.
  double score = 0, target = 0;
  /// The run's figure as users are shown it, and how it falls short in words.
  double shown = 0;
  bool has_diverged = false;
  std::string shortfall;
  /// What starts the run again, if it was changed on the way.
  std::vector<Candidate> restarts;
};

struct InquiryRequest {
  /// The epochs that a remedy is given. By default they are the run's, or for a short run enough to show an effect.
  Given<Epoch> epochs{};
};

/// Measures a run, and plans the trials of its suspects within a fixed amount of arithmetic.
Inquiry inquire(Run& run, const InquiryRequest& request);

/// About what an epoch costs, in multiply-adds or their like.
double work_of_epoch(const Experiment& experiment);

}  // namespace mlp
