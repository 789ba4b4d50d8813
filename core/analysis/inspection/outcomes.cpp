#include "analysis/inspection/outcomes.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/glimpse.hpp"
#include "analysis/inspection/pixels.hpp"
#include "analysis/vectors.hpp"

namespace mlp {
namespace {

constexpr Size kMostPairs = 1500;

/// Classes, or numbers in the user's units.
struct Answers {
  std::vector<double> actual, predicted;
};

Answers answer(Trainer& trainer, const Subset& subset) {
  const Dataset& dataset = trainer.dataset();
  Inference inference(trainer.network(), trainer.parameters());
  Answers answers;
  for (const Size first : blocks_to_score(trainer, subset)) {
    const Pass& pass = inference.block_at(subset.rows, first);
    for (Size row = 0; row < pass.rows(); ++row) {
      answers.actual.push_back(dataset.examples().targets[subset.origin[first + row]]);
      answers.predicted.push_back(answer_of(trainer, pass, row));
    }
  }
  return answers;
}

Table confusion_of(const Answers& answers, Size classes) {
  Table counts = zero_table(classes, classes);
  for (Size row = 0; row < answers.actual.size(); ++row) {
    ++counts(static_cast<Size>(answers.actual[row]), static_cast<Size>(answers.predicted[row]));
  }
  return counts;
}

std::vector<std::optional<double>> recall_of(const Table& confusion) {
  std::vector<std::optional<double>> recall;
  for (Size label = 0, classes = confusion.shape(0); label < classes; ++label) {
    const double* row = &confusion(label, 0);
    recall.push_back(if_finite(row[label] / std::accumulate(row, row + classes, 0.0)));
  }
  return recall;
}

RegressionOutcomes regression_of(const Answers& answers) {
  const Size count = answers.actual.size();
  const Vector actual = vector_of(count, [&](Size row) { return answers.actual[row]; });
  const Vector predicted = vector_of(count, [&](Size row) { return answers.predicted[row]; });
  const Vector residuals = predicted - actual, deviations = centred(actual);
  const double missed = dot(residuals, residuals), spread = dot(deviations, deviations);
  Table pairs = zero_table(std::min(actual.size(), kMostPairs), 2);
  for (Size index = 0; index < pairs.shape(0); ++index) {
    const Size row = index * actual.size() / pairs.shape(0);
    pairs(index, 0) = actual[row];
    pairs(index, 1) = predicted[row];
  }
  return {std::move(pairs), std::sqrt(missed / static_cast<double>(count)),
          spread > 0 ? std::optional(1 - missed / spread) : std::nullopt};
}

}  // namespace

double answer_of(const Trainer& trainer, const Pass& pass, Size row) {
  if (trainer.experiment().data.classes > 0)
    return trainer.scorer().classes(pass, row - row % kLanes).get(row % kLanes);
  return drawable(trainer.dataset().target_scale().undo(pass.output().value[row]));
}

Outcomes describe_outcomes(Run& run, const OutcomesRequest& request) {
  Trainer& trainer = run.trainer;
  const Dataset& dataset = trainer.dataset();
  const Subset& subset = subset_named(dataset, request.side);
  const bool on_test = &subset == &dataset.test();

  const Answers answers = answer(trainer, subset);
  const Size classes = trainer.experiment().data.classes;
  Outcomes outcomes{trainer.epoch(), on_test ? Part::test : Part::train, subset.count(), answers.actual.size()};
  if (classes > 0) outcomes.recall = recall_of(outcomes.confusion.emplace(confusion_of(answers, classes)));
  if (classes == 0) outcomes.regression = regression_of(answers);
  return outcomes;
}

}  // namespace mlp
