#include "analysis/inspection/importance.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/outcomes.hpp"
#include "analysis/inspection/picture.hpp"
#include "analysis/sample.hpp"
#include "analysis/vectors.hpp"

namespace mlp {
namespace {

/// A few tenths of a second.
constexpr double kMostWork = 4e9;
/// Encoding an input takes as long as this much of the network's arithmetic.
constexpr double kWorkPerInput = 100;
/// Shuffles are repeated until about this many rows have been scored for each column, within `kMostShuffles`.
constexpr double kEnoughRows = 5000;
constexpr double kMostShuffles = 10;
/// A sample of fewer rows would show mostly chance.
constexpr Size kFewestRows = 100;

/// A column of the user's table, which for text is several inputs.
struct Column {
  std::string name;
  Size first, width;
};

std::vector<Column> columns_of(const DataSpec& data) {
  std::vector<Column> columns;
  for (Size input = 0; input < data.inputs; input += columns.back().width) {
    const auto category = std::ranges::find(data.names.categories, input, &Category::column);
    if (category != data.names.categories.end()) {
      columns.push_back({category->name, input, category->values.size()});
    } else {
      columns.push_back({data.names.inputs ? (*data.names.inputs)[input] : column_feature(input).name, input, 1});
    }
  }
  return columns;
}

/// A sample of the test rows, in the user's units.
Examples sample_of_test(const Dataset& dataset, Size count) {
  const Examples& all = dataset.examples();
  std::vector<std::uint32_t> rows;
  std::vector<double> targets;
  for (const std::uint32_t place : spread_sample(dataset.test().count(), count)) {
    rows.push_back(dataset.test().origin[place]);
    targets.push_back(all.targets[rows.back()]);
  }
  return {all.rows(rows), std::move(targets)};
}

}  // namespace

Importance permutation_importance(Run& run, const ImportanceRequest& request) {
  Trainer& trainer = run.trainer;
  const Dataset& dataset = trainer.dataset();
  const DataSpec& data = trainer.experiment().data;
  const std::vector<Column> columns = columns_of(data);
  const double row_work =
      static_cast<double>(work_per_row(trainer.network())) + kWorkPerInput * static_cast<double>(data.inputs);
  const double affordable = std::min(kEnoughRows, kMostWork / row_work / static_cast<double>(columns.size()));

  Importance result{.epoch = trainer.epoch(), .count = dataset.test().count()};
  const Size count = std::min(result.count, request.rows.count(static_cast<Size>(affordable), 2, limits::kRows));
  const auto unmeasured = [&](const char* reason) {
    result.reason = reason;
    return result;
  };
  if (result.count == 0) return unmeasured("There are no test rows to measure this on. Raise the test share.");
  if (result.count == 1) return unmeasured("A single test row cannot be shuffled. Raise the test share.");
  if (!request.rows.present() && count < std::min(result.count, kFewestRows))
    return unmeasured("With so many columns and so large a network, this would take too long to measure.");

  const Examples sample = sample_of_test(dataset, count);
  const Vector deviations = centred(vector_of(count, [&](Size row) { return sample.targets[row]; }));
  const double spread = data.classes > 0 ? static_cast<double>(count) : dot(deviations, deviations);
  if (spread == 0) return unmeasured("The target is the same in every test row, so there is no R² that could fall.");
  Inference inference(trainer.network(), trainer.parameters());
  bool is_finite = true;
  // Accuracy is 1 − wrong answers / rows, and R² is 1 − squared errors / squared deviations.
  const auto score_of = [&](const Table& inputs) {
    double missed = 0;
    inference.over(dataset.encode(inputs, "data.inputs", Undefined::kept), [&](const Pass& pass, Size first) {
      for (Size row = 0; row < pass.rows(); ++row) {
        is_finite = is_finite && std::isfinite(pass.output().value[row]);
        const double error = answer_of(trainer, pass, row) - sample.targets[first + row];
        missed += data.classes > 0 ? static_cast<double>(error != 0) : error * error;
      }
    });
    return 1 - missed / spread;
  };

  const double score = score_of(sample.inputs);
  result.score = score;
  result.counted = count;
  result.shuffles = static_cast<Size>(std::clamp(affordable / static_cast<double>(count), 1.0, kMostShuffles));
  Table inputs = sample.inputs;
  std::vector<std::uint32_t> order(count);
  for (const auto& [name, first, width] : columns) {
    const Vector falls = vector_of(result.shuffles, [&](Size shuffle) {
      // Every column gets the same shuffles, so that chance favours none. Index 0 of the stream is the split's own.
      Random(trainer.experiment().seed, Stream::split, 1 + shuffle).permute(order);
      for (Size row = 0; row < count; ++row) std::copy_n(&sample.inputs(order[row], first), width, &inputs(row, first));
      return score - score_of(inputs);
    });
    for (Size row = 0; row < count; ++row) std::copy_n(&sample.inputs(row, first), width, &inputs(row, first));
    const Vector scatter = centred(falls);
    InputImportance input{name, first, mean_of(falls)};
    if (falls.size() > 1) input.deviation = std::sqrt(dot(scatter, scatter) / static_cast<double>(falls.size() - 1));
    const auto place = std::ranges::upper_bound(result.inputs, input.fall, std::greater(), &InputImportance::fall);
    result.inputs.insert(place, std::move(input));
  }
  if (is_finite) return result;
  result = {.epoch = result.epoch, .count = result.count};
  return unmeasured("Shuffling a column makes rows on which the network or one of its features has no finite value.");
}

}  // namespace mlp
