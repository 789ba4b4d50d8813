#pragma once

#include "analysis/diagnosis/inquiry.hpp"
#include "experiment/controls.hpp"

namespace mlp {

/// Finds a run's cause by experiment: it trains the unchanged setting on a few seeds, and then each suspect's remedies
/// on those of them that failed. What it trains depends on earlier results alone, so the answer repeats.
class Trials {
 public:
  /// No remedy is tried that needs one of the `fixed` controls.
  Trials(Inquiry inquiry, ControlNames fixed);

  /// Works on, and returns true once no trial is left.
  bool advance(Work work);
  /// The share of the remedies that have been dealt with.
  [[nodiscard]] double progress() const;
  /// The cause first, with the remedies that were seen to help. Only once `advance` has returned true.
  [[nodiscard]] std::vector<Finding> findings() const;

 private:
  /// How one training ended.
  struct Outcome {
    /// Never below that of guessing, since a run that is worse than useless leaves no more to gain.
    double score;
    /// The figure that users are shown.
    double shown;
    bool has_diverged;
  };

  struct Attempt {
    const Suspect* suspect;
    const Candidate* candidate;
    /// Whether it confirms its suspect if it works.
    bool is_specific;
    /// It needs a fixed control.
    bool is_barred = false;
    /// One for each of the first failing seeds.
    std::vector<Outcome> outcomes;
    /// The share of the way to the target that it goes, or 0 unless that counts as help.
    double gain = 0;
  };

  // Running the trials.
  bool start_next();
  void start(Experiment experiment, Size seed);
  void record(const Outcome& outcome);
  void note_failures();
  [[nodiscard]] bool is_worth_trying(const Attempt& attempt) const;
  std::optional<Experiment> prepare(Attempt& attempt) const;
  [[nodiscard]] double gain_of(const std::vector<Outcome>& outcomes) const;
  [[nodiscard]] Size helped(const std::vector<Outcome>& outcomes) const;
  [[nodiscard]] double gain_for(const Suspect& suspect) const;
  [[nodiscard]] bool mostly_succeeds() const { return 2 * failing_.size() < inquiry_.seeds; }
  [[nodiscard]] bool is_local_minimum() const;
  /// The epochs that a run gets, to see if it only needs more of them.
  [[nodiscard]] Epoch longer_epochs() const;

  // Drawing the conclusion.
  [[nodiscard]] const Suspect* cause() const;
  [[nodiscard]] Trial trial_of(std::vector<Outcome> before, std::vector<Outcome> after, Size helped) const;
  [[nodiscard]] Finding with_remedies(const Suspect& suspect) const;
  [[nodiscard]] Finding recovery() const;
  [[nodiscard]] std::string tried_text() const;
  [[nodiscard]] std::string measured_text(Epoch epochs) const;
  [[nodiscard]] std::string figure_text(const Outcome& outcome) const;

  Inquiry inquiry_;
  ControlNames fixed_;
  Experiment base_;
  /// One for each seed, the run's own first.
  std::vector<Outcome> unchanged_;
  /// The seeds, as indices of `unchanged_`, that fall short unchanged.
  std::vector<Size> failing_;
  std::vector<Attempt> attempts_;

  Size next_ = 0;
  /// The experiment of the attempt under way, and its training.
  std::optional<Experiment> remedied_;
  std::unique_ptr<Trainer> trainer_;
  Epoch until_ = 0;
  /// The arithmetic that may still be spent.
  double allowance_;
  const char* part_ = "";
};

}  // namespace mlp
