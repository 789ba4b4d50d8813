#pragma once

// How well a network, or anything else, predicts one part of the data.

#include "training/trainer.hpp"

namespace mlp {

/// What a fit is scored by. `balanced_accuracy` is the mean of each class's accuracy, and is used where the classes are
/// uneven. `explained` is the share of a regression's variation that is explained.
enum class FitMeasure : std::uint8_t { accuracy, balanced_accuracy, explained, loss };

/// Where to find one part of the split, and its metrics.
struct PartOfData {
  const char* name;
  const Subset& (Dataset::*subset)() const;
  std::optional<double> Metrics::* loss;
  std::optional<double> Metrics::* accuracy;

  [[nodiscard]] const Subset& of(const Dataset& dataset) const { return (dataset.*subset)(); }
};

inline constexpr PartOfData kTrainingRows{"training", &Dataset::train, &Metrics::train_loss, &Metrics::train_accuracy};
inline constexpr PartOfData kValidationRows{"validation", &Dataset::validation, &Metrics::validation_loss,
                                            &Metrics::validation_accuracy};
inline constexpr PartOfData kTestRows{"test", &Dataset::test, &Metrics::test_loss, &Metrics::test_accuracy};

/// The rows that a fit is judged on: the test rows, or else the validation rows, or else the training rows.
const PartOfData& judged_part(const Dataset& dataset);

/// What a sentence calls one row of this data: "point" or "picture".
const char* row_word(const Trainer& trainer);

/// How many rows each class has, and how many of them were given the right class.
struct Tally {
  std::vector<double> rows, right;

  explicit Tally(Size classes = 0) : rows(classes), right(classes) {}
  void add(double label, double answer);
  [[nodiscard]] double accuracy(FitMeasure measure) const;
  /// Of the classes that have rows, the one with the lowest share of them right.
  [[nodiscard]] Size worst_class() const;
};

/// The network's answers on these rows, or on as many of them as a frame has time for.
Tally tally_of(Trainer& trainer, const PartOfData& part);

/// What always giving the same answer achieves on some rows.
struct Guess {
  Guess(const Trainer& trainer, const PartOfData& part);

  const PartOfData* part;
  double loss;
  /// Of always answering with the commonest class.
  Tally tally;
  /// The standard deviation of a regression's targets, in the user's units.
  double deviation = 0;
  double rows;

  /// A score is 1 for a perfect fit. By `loss`, it is the share of the loss of guessing that is saved.
  [[nodiscard]] double score(FitMeasure measure) const;
  /// The network's score on the same rows.
  [[nodiscard]] double score_of(Trainer& trainer, FitMeasure measure) const;
  /// About how far a score of this size differs from one draw of the rows to the next.
  [[nodiscard]] double standard_error(double score, FitMeasure measure) const;
  /// The lowest score that luck does not explain.
  [[nodiscard]] double beyond_luck(FitMeasure measure) const;
  /// The measure that suits these rows.
  [[nodiscard]] FitMeasure measure() const;
};

/// To two significant digits, so that a tenth of 0.3 is 0.03.
double rounded(double value);

/// A measurement to two significant digits.
std::string rough_text(double value);

}  // namespace mlp
