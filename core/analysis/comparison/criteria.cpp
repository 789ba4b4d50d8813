#include "analysis/comparison/criteria.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace mlp {
namespace {

using Unit = Criterion::Unit;

bool has_converged(const RunResult& run) { return run.metrics.status == Status::converged; }

template <std::optional<double> Metrics::* Of, Unit In>
constexpr Criterion measured(ColumnName name) {
  constexpr Size kIndex = std::ranges::find(kMeasures, Of, &Measure::of) - kMeasures.begin();
  return {name, kMeasures[kIndex].label, In, [](const RunResult& run) { return final_score(kMeasures[kIndex], run); },
          [](const VariantResult& variant) { return variant.final[kIndex].second; }};
}

constexpr std::array kCriteria{
    Criterion{ColumnName::converged, "Converged", Unit::share,
              [](const RunResult& run) { return has_converged(run) ? 1.0 : 0.0; },
              [](const VariantResult& variant) {
                return std::optional(Spread{variant.converged.low, variant.converged.share, variant.converged.high});
              }},
    Criterion{
        ColumnName::epochs, "Median epochs", Unit::epochs,
        [](const RunResult& run) { return has_converged(run) ? static_cast<double>(run.metrics.epoch) : kUnbounded; },
        [](const VariantResult& variant) {
          return variant.median_epochs ? std::optional(Spread{.median = variant.median_epochs}) : std::nullopt;
        }},
    measured<&Metrics::test_accuracy, Unit::share>(ColumnName::testAccuracy),
    measured<&Metrics::test_loss, Unit::number>(ColumnName::testLoss),
    Criterion{ColumnName::testError, "Test error", Unit::number, [](const RunResult& run) { return run.errors[1]; },
              [](const VariantResult& variant) { return variant.test_error; }},
    measured<&Metrics::train_accuracy, Unit::share>(ColumnName::trainAccuracy),
    measured<&Metrics::train_loss, Unit::number>(ColumnName::trainLoss),
    Criterion{ColumnName::trainError, "Training error", Unit::number,
              [](const RunResult& run) { return run.errors[0]; },
              [](const VariantResult& variant) { return variant.train_error; }},
};

std::string printed(const char* format, int decimals, double value) {
  std::array<char, 32> buffer{};
  return {buffer.data(), static_cast<Size>(std::snprintf(buffer.data(), buffer.size(), format, decimals, value))};
}

/// A number as the page's `formatNumber` has it, or a share as `formatShare` has it, with `extra` more digits.
std::string figure_text(std::optional<double> figure, Unit unit, int extra) {
  if (!figure) return "diverged";
  const double value = *figure;
  if (unit == Unit::share) {
    if (extra == 0 || value == 0 || value == 1) return percent_text(value);
    return printed("%.*f%%", 1, std::clamp(std::round(1000 * value) / 10, 0.1, 99.9));
  }
  if (unit == Unit::epochs || value == 0 || (value >= 999.5 && value < 1e6)) return number_text(std::round(value));
  const bool is_plain = value >= 0.001 && value < 1e6;
  const int decimals = (is_plain ? 2 : 1) + extra;
  // Rounding may carry 9.996 up to 10.0, so the exponent is that of the rounded value.
  const double exponent = std::floor(std::log10(value / (1 - 0.5 * std::pow(10.0, -1 - decimals))));
  if (is_plain) return printed("%.*f", decimals - static_cast<int>(exponent), value);
  return text({printed("%.*f", decimals, std::max(1.0, value / std::pow(10.0, exponent))), exponent < 0 ? "e−" : "e",
               std::abs(exponent)});
}

const char* help_for(ColumnName name) {
  if (name == ColumnName::converged)
    return "The share of the seeds that met the goal, and its 95% interval (Wilson's).";
  if (name == ColumnName::epochs) return "To the goal, among the runs that met it.";
  if (name == ColumnName::testError || name == ColumnName::trainError)
    return "The root mean square error in the target's own units: the median, and the interquartile range, which holds "
           "the middle half of the seeds.";
  return "At the end: the median, and the interquartile range, which holds the middle half of the seeds.";
}

ResultColumn column_of(const Criterion& criterion, const std::vector<VariantResult>& variants) {
  // A variant that only guesses ranks below all others, with those that have no figure.
  const auto standing = [&](const VariantResult& one) { return one.guesses ? kUnbounded : criterion.cost(one); };
  std::vector<double> costs(variants.size());
  std::ranges::transform(variants, costs.begin(), standing);
  std::ranges::sort(costs);
  const auto second = std::ranges::upper_bound(costs, costs.front());
  const auto read_alike = [&](int extra) {
    return figure_text(std::abs(costs.front()), criterion.unit, extra) ==
           figure_text(std::abs(*second), criterion.unit, extra);
  };
  const int extra = second != costs.end() && std::isfinite(*second) && read_alike(0) && !read_alike(1) ? 1 : 0;
  const auto show = [&](std::optional<double> figure) { return figure_text(figure, criterion.unit, extra); };

  ResultColumn column{criterion.name, criterion.label, help_for(criterion.name)};
  for (const VariantResult& variant : variants) {
    ResultCell& cell = column.cells.emplace_back("–");
    const std::optional<Spread> spread = variant.finished > 0 ? criterion.of_variant(variant) : std::nullopt;
    if (!spread) continue;
    cell.text = show(spread->median);
    const bool is_interval = criterion.name == ColumnName::converged;
    if (spread->low) cell.range = text({show(spread->low), is_interval ? "–" : " to ", show(spread->high)});
    const double own = standing(variant);
    const auto better = static_cast<double>(std::ranges::lower_bound(costs, own) - costs.begin());
    const double place = better / static_cast<double>(std::max<Size>(costs.size() - 1, 1));
    // A share that converged has a scale of its own.
    if (std::isfinite(own)) cell.merit = is_interval ? -own : 1 - place;
  }
  return column;
}

}  // namespace

double Criterion::cost(const VariantResult& variant) const {
  const std::optional<Spread> spread = of_variant(variant);
  return variant.finished > 0 && spread && spread->median ? cost(*spread->median) : kUnbounded;
}

const Criterion& criterion(ColumnName name) { return *std::ranges::find(kCriteria, name, &Criterion::name); }

bool share_a_loss(const Plan& plan) {
  const Experiment& first = plan.variants.front().experiment;
  return std::ranges::all_of(plan.variants, [&](const Variant& variant) {
    const Experiment& other = variant.experiment;
    if (other.loss != first.loss || other.data.classes != first.data.classes) return false;
    if (other.balances_classes != first.balances_classes) return false;
    // Standardized targets are counted in their own deviation, which other data does not share.
    if (other.data.classes == 0) {
      return other.data.standardize == first.data.standardize && !(other.data.standardize && variant.changes_data);
    }
    // Cross-entropy asks a softmax one question, and sigmoids one for each class. With two classes that is the same.
    const bool asks_alike = !other.loss->needs_probabilities || other.data.classes == 2 ||
                            other.output().activation == first.output().activation;
    return asks_alike && other.absent_class_target() == first.absent_class_target();
  });
}

std::vector<ResultColumn> score_columns(const Plan& plan, const std::vector<VariantResult>& variants) {
  const bool has_classes = plan.any([](const Experiment& one) { return one.data.classes > 0; });
  const bool has_numbers = plan.any([](const Experiment& one) { return one.data.classes == 0; });
  const bool has_test = plan.any([](const Experiment& one) { return one.data.has_test(); });
  const bool has_loss = share_a_loss(plan);
  std::vector<ResultColumn> columns;
  const auto add = [&](bool is_wanted, ColumnName name) {
    if (is_wanted) columns.push_back(column_of(criterion(name), variants));
  };
  add(plan.has_goal(), ColumnName::converged);
  add(plan.has_goal(), ColumnName::epochs);
  add(has_test && has_classes, ColumnName::testAccuracy);
  add(has_test && has_loss, ColumnName::testLoss);
  add(has_test && !has_loss && !has_classes, ColumnName::testError);
  // Beside the test scores, one on the training rows shows overfitting.
  const bool has_train = !has_test || !plan.has_goal();
  add(has_train && has_classes, ColumnName::trainAccuracy);
  add(has_train && has_loss && (!has_test || has_numbers), ColumnName::trainLoss);
  add(has_train && !has_loss && !has_classes, ColumnName::trainError);
  return columns;
}

std::vector<ResultColumn> count_columns(const Plan& plan, const std::vector<VariantResult>& variants) {
  std::vector<ResultColumn> columns{
      {ColumnName::seeds, "Seeds", "How many of its runs have finished."},
      {ColumnName::diverged, "Diverged", "Runs whose numbers grew too large to hold."},
      {ColumnName::parameters, "Parameters", "Weights, biases and learned parameters."},
  };
  for (const VariantResult& variant : variants) {
    columns[0].cells.push_back({text({variant.finished})});
    columns[1].cells.push_back({text({variant.diverged})});
    columns[2].cells.push_back({text({variant.parameters})});
  }
  if (std::ranges::max_element(variants, {}, &VariantResult::diverged)->diverged == 0)
    columns.erase(columns.begin() + 1);
  if (std::ranges::min_element(variants, {}, &VariantResult::finished)->finished == plan.seeds)
    columns.erase(columns.begin());
  return columns;
}

std::string seeds_text(const std::vector<VariantResult>& variants) {
  const auto [fewest, most] = std::ranges::minmax_element(variants, {}, &VariantResult::finished);
  if (fewest->finished == most->finished) return count_text(static_cast<double>(most->finished), "seed");
  return text({fewest->finished, " to ", most->finished, " seeds"});
}

}  // namespace mlp
