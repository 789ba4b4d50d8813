#include <algorithm>
#include <cmath>

#include "analysis/diagnosis/finders.hpp"
#include "analysis/trend.hpp"

namespace mlp {
namespace {

/// The share of the variation that an output's range must put out of reach to be named without a trial.
constexpr double kOutOfReach = 0.05;
/// How far from 1 the size or the spread of a column must be to be worth a trial, and to be named without one.
constexpr double kOddScale = 8, kWildScale = 30;
/// A class is missed if its accuracy is this far below that of all rows.
constexpr double kMissedClass = 0.3;
/// With fewer rows than this, a real pattern can fail to show.
constexpr Size kRowsToRuleOut = 60;

struct Extent {
  double low = kUnbounded, high = -kUnbounded;

  /// How many times too large its values are, or how many times too close together. A constant does no harm.
  [[nodiscard]] double oddness() const { return high > low ? std::max({high, -low, 1 / (high - low)}) : 0; }
};

/// Of a column of the training rows, as the network sees it.
Extent extent_of(const Evidence& evidence, Size column, std::span<const std::uint32_t> rows) {
  Extent extent;
  for (const std::uint32_t row : rows) {
    const double value = evidence.trainer.dataset().train().rows(row, column);
    extent = {std::min(extent.low, value), std::max(extent.high, value)};
  }
  return extent;
}

std::string range_text(double low, double high) {
  // Two digits would hide a narrow range that lies far from zero.
  const bool is_narrow = rounded(low) == rounded(high);
  return text({"from ", is_narrow ? low : rounded(low), " to ", is_narrow ? high : rounded(high)});
}

}  // namespace

Found find_output_range(const Evidence& evidence) {
  const Activation& output = *evidence.current.output().activation;
  if (!evidence.is_poor || evidence.current.data.classes > 0 || !std::isfinite(output.high)) return {};
  const Dataset& dataset = evidence.trainer.dataset();
  const Scale scale = dataset.target_scale();
  const double low = scale.undo(output.low), high = scale.undo(output.high);
  const Guess& guess = evidence.baseline.train.guess;
  double outside = 0, missed = 0;
  for (const std::uint32_t row : dataset.train().origin) {
    const double target = dataset.examples().targets[row];
    outside += target < low || target > high ? 1 : 0;
    missed += std::pow(target - std::clamp(target, low, high), 2) / guess.rows;
  }
  if (outside == 0 || evidence.has_diverged()) return {};
  Json plain = evidence.json["output"];
  plain["activation"] = "identity";
  return suspect(
      evidence.now.epoch >= Evidence::kFirstEpochJudged && missed > kOutOfReach * guess.deviation * guess.deviation,
      {"A ", output.label, " output only gives numbers ", range_text(low, high), ", and ",
       percent_text(outside / guess.rows), " of the training targets lie outside that."},
      Remedies(evidence).offer("Use an Identity output", "output", plain));
}

Found find_unscaled(const Evidence& evidence) {
  const Experiment& current = evidence.current;
  if (!evidence.is_poor || current.data.standardize || current.data.is_digits()) return {};
  const std::vector<std::uint32_t> rows = sample_rows(evidence.trainer);
  Extent oddest;
  std::string name;
  const auto consider = [&](Size column, const std::string& words) {
    const Extent extent = extent_of(evidence, column, rows);
    // The pixels at the edge of a picture hardly vary, which does no harm.
    if (current.data.image && extent.high < 1 && extent.low > -1) return;
    if (extent.oddness() <= oddest.oddness()) return;
    oddest = extent;
    name = words;
  };
  for (Size index = 0; index < current.features.size(); ++index) {
    const Feature& feature = current.features[index];
    const auto& names = current.data.names.inputs;
    const bool is_column = feature.name == column_feature(feature.column).name;
    consider(index, "The input " + (names && is_column ? (*names)[feature.column] : feature.name));
  }
  if (current.data.classes == 0) consider(padded(current.features.size()), "The target");
  if (oddest.oddness() < kOddScale) return {};
  // The squares of the built-in data reach 36, and do little harm.
  const bool is_wild = oddest.oddness() > kWildScale && current.data.table;
  return suspect(is_wild && (evidence.is_held_back || evidence.has_diverged()),
                 {name, " runs ", range_text(oddest.low, oddest.high),
                  ", while initial weights and learning rates are made for numbers of about ±1.",
                  evidence.has_diverged() ? " The run has diverged." : ""},
                 Remedies(evidence).offer("Standardize the data", "data", object({{"standardize", true}})));
}

Found find_majority(const Evidence& evidence) {
  const Baseline& baseline = evidence.baseline;
  if (baseline.measure != FitMeasure::balanced_accuracy || evidence.fit.is_good() || evidence.has_diverged()) return {};
  const PartOfData& part = *baseline.judged.guess.part;
  const Tally tally = tally_of(evidence.trainer, part);
  const Size worst = tally.worst_class();
  const double overall = tally.accuracy(FitMeasure::accuracy), found = tally.right[worst] / tally.rows[worst];
  if (tally.rows[worst] == std::ranges::max(tally.rows) || found >= overall) return {};
  const bool has_settled =
      evidence.now.status != Status::training || evidence.is_held_back || !evidence.fit.is_underfit;
  Remedies remedies(evidence);
  if (!evidence.current.balances_classes) remedies.offer("Balance the classes", "classWeights", "balanced");
  return suspect(
      found < overall - kMissedClass && has_settled && evidence.now.epoch > 0 && !evidence.current.balances_classes,
      {"It ", evidence.score_text(overall, FitMeasure::accuracy, part), ", but ", found > 0 ? "only " : "",
       worst_class_text(evidence.trainer, tally, part), ". Always giving the commonest class gets ",
       percent_text(baseline.judged.guess.score(FitMeasure::accuracy)), "."},
      remedies);
}

Found find_missing_inputs(const Evidence& evidence) {
  if (evidence.fit.is_good()) return {};
  Found found = suspect(false, {"The features leave out some of the data's inputs."}, Remedies(evidence).all_inputs());
  return found && !found->candidates.empty() ? found : Found();
}

Found find_no_signal(const Evidence& evidence) {
  if (evidence.fit.has_signal || evidence.baseline.has_signal || evidence.current.data.count < kRowsToRuleOut ||
      evidence.has_diverged())
    return {};
  const Baseline& baseline = evidence.baseline;
  // On a few rows even a clear lead over guessing can be luck, but it is no evidence that there is nothing to learn.
  constexpr double kClearLead = 0.15;
  if (baseline.holds_rows_out() && evidence.fit.judged > baseline.judged.guess.score(baseline.measure) + kClearLead)
    return {};
  const PartOfData& part = *baseline.judged.guess.part;
  Remedies none(evidence);
  const bool is_evident =
      evidence.now.epoch >= Evidence::kFirstEpochJudged && (evidence.is_held_back || !evidence.fit.is_underfit);
  const char* others =
      "On data that they have not seen, neither nearest neighbours nor a linear model beats guessing by more than "
      "luck";
  if (!baseline.holds_rows_out())
    return suspect(is_evident, {others, ", and no test data shows that the network does."}, none);
  return suspect(
      is_evident,
      {others, ". Nor does the network: it ", evidence.score_text(evidence.fit.judged, baseline.measure, part), "."},
      none);
}

}  // namespace mlp
