#include "analysis/fit.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/vectors.hpp"

namespace mlp {
namespace {

/// Fewer rows than this say too little to judge a fit by.
constexpr Size kFewestJudged = 8;
/// Classes are uneven if one has this many times the rows of another.
constexpr double kUneven = 2.5;
/// Luck exceeds this many standard errors once in 160 times.
constexpr double kErrorsOfLuck = 2.5;

bool counts_classes(FitMeasure measure) {
  return measure == FitMeasure::accuracy || measure == FitMeasure::balanced_accuracy;
}

}  // namespace

double rounded(double value) {
  if (value == 0) return 0;
  const double exponent = std::floor(std::log10(std::abs(value))) - 1;
  // A negative power of ten is not exact, so this divides by a positive one instead.
  const double scale = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

std::string rough_text(double value) { return std::isfinite(value) ? number_text(rounded(value)) : "overflow"; }

const char* row_word(const Trainer& trainer) { return trainer.experiment().data.image ? "picture" : "point"; }

const PartOfData& judged_part(const Dataset& dataset) {
  if (dataset.test().count() >= kFewestJudged) return kTestRows;
  return dataset.validation().count() >= kFewestJudged ? kValidationRows : kTrainingRows;
}

void Tally::add(double label, double answer) {
  ++rows[static_cast<Size>(label)];
  if (answer == label) ++right[static_cast<Size>(label)];
}

double Tally::accuracy(FitMeasure measure) const {
  double got = 0, possible = 0;
  for (Size label = 0; label < rows.size(); ++label) {
    const double scale = measure == FitMeasure::balanced_accuracy ? std::max(1.0, rows[label]) : 1;
    got += right[label] / scale;
    possible += rows[label] / scale;
  }
  return got / possible;
}

Size Tally::worst_class() const {
  const auto share = [&](Size label) { return rows[label] > 0 ? right[label] / rows[label] : kUnbounded; };
  Size worst = 0;
  for (Size label = 1; label < rows.size(); ++label) {
    if (share(label) < share(worst)) worst = label;
  }
  return worst;
}

Tally tally_of(Trainer& trainer, const PartOfData& part) {
  constexpr Work kMostWork = 400'000'000;
  const Subset& subset = part.of(trainer.dataset());
  const Work work = work_per_row(trainer.network()) * static_cast<Work>(subset.count());
  const Size stride = kBlockRows * static_cast<Size>(1 + work / kMostWork);
  Inference inference(trainer.network(), trainer.parameters());
  Tally tally(trainer.experiment().data.classes);
  for (Size first = 0; first < subset.count(); first += stride) {
    const Pass& pass = inference.block_at(subset.rows, first);
    for (Size row = 0; row < pass.rows(); ++row) {
      tally.add(trainer.dataset().examples().targets[subset.origin[first + row]],
                trainer.scorer().classes(pass, row - row % kLanes).get(row % kLanes));
    }
  }
  return tally;
}

Guess::Guess(const Trainer& trainer, const PartOfData& part) : part(&part), tally(trainer.experiment().data.classes) {
  const Experiment& experiment = trainer.experiment();
  const Subset& subset = part.of(trainer.dataset());
  const auto label = [&](Size row) {
    return static_cast<Size>(trainer.dataset().examples().targets[subset.origin[row]]);
  };
  rows = static_cast<double>(subset.count());
  if (!tally.rows.empty()) {
    for (Size row = 0; row < subset.count(); ++row) ++tally.rows[label(row)];
    const auto commonest = std::ranges::max_element(tally.rows);
    tally.right[static_cast<Size>(commonest - tally.rows.begin())] = *commonest;
  }

  const std::vector<float>& class_weights = trainer.scorer().loss().class_weights;
  const Vector weights =
      vector_of(subset.count(), [&](Size row) { return class_weights.empty() ? 1.0F : class_weights[label(row)]; });
  const double total = rows * mean_of(weights);
  std::vector<double> means, variances;
  for (Size unit = 0; unit < experiment.output().units; ++unit) {
    const Size column = padded(experiment.features.size()) + unit;
    // Measured from the first row, so that equal targets have a variance of exactly zero.
    const double first = subset.rows(0, column);
    const Vector targets = vector_of(subset.count(), [&](Size row) { return subset.rows(row, column) - first; });
    const double mean = dot(weights, targets) / total;
    means.push_back(std::clamp(first + mean, 0.0, 1.0));
    variances.push_back(
        dot(weights, vector_of(subset.count(), [&](Size row) { return std::pow(targets(row) - mean, 2); })) / total);
  }
  loss =
      total / rows * experiment.loss->of_guessing(means, variances, experiment.output().activation->name == "softmax");
  deviation = std::sqrt(variances[0]) * trainer.dataset().target_scale().deviation;
}

double Guess::score(FitMeasure measure) const { return counts_classes(measure) ? tally.accuracy(measure) : 0; }

double Guess::score_of(Trainer& trainer, FitMeasure measure) const {
  const Metrics now = trainer.metrics();
  if (!(now.*part->loss)) return score(measure);
  if (measure == FitMeasure::accuracy) return (now.*part->accuracy).value_or(0);
  if (measure == FitMeasure::balanced_accuracy) return tally_of(trainer, *part).accuracy(measure);
  // Equal targets have no variation to explain, so a small loss has to do.
  return 1 - (now.*part->loss).value_or(0) / (loss > 0 ? loss : 1);
}

double Guess::standard_error(double score, FitMeasure measure) const {
  if (!counts_classes(measure)) return (1 - score) * std::sqrt(2 / rows);
  double inverses = 0, classes = 0;
  for (const double count : tally.rows) {
    inverses += count > 0 ? 1 / count : 0;
    classes += count > 0 ? 1 : 0;
  }
  return std::sqrt(score * (1 - score) * (measure == FitMeasure::accuracy ? 1 / rows : inverses / (classes * classes)));
}

double Guess::beyond_luck(FitMeasure measure) const {
  // A chance correlation has a standard error of 1 / √rows, and explains its square.
  constexpr double kLeastExplained = 0.01;
  if (!counts_classes(measure)) return kLeastExplained + kErrorsOfLuck * kErrorsOfLuck / rows;
  return score(measure) + kErrorsOfLuck * standard_error(score(measure), measure);
}

FitMeasure Guess::measure() const {
  if (tally.rows.empty()) return FitMeasure::explained;
  const double most = *std::ranges::max_element(tally.rows);
  const bool is_uneven =
      std::ranges::any_of(tally.rows, [&](double count) { return count > 1 && kUneven * count <= most; });
  return is_uneven ? FitMeasure::balanced_accuracy : FitMeasure::accuracy;
}

}  // namespace mlp
