#include "analysis/inspection/plane.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/sample.hpp"
#include "analysis/vectors.hpp"

namespace mlp {
namespace {

/// More would only hide the plot behind them.
constexpr Size kMostPointsShown = 1500;
/// A table with bounds is one that the user is drawing by hand, who must see every point that they add.
constexpr Size kMostDrawnShown = 3000;

Interval extent(const double* values, Size count, Size step) {
  // std::min and std::max keep their first argument where the second is a gap.
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (Size index = 0; index < count; ++index) {
    range = {std::min(range.low, values[index * step]), std::max(range.high, values[index * step])};
  }
  if (range.low > range.high) range = {0, 0};
  const double spare = range.low < range.high ? 0 : std::max(1.0, std::abs(range.low) / 10);
  return {range.low - spare, range.high + spare};
}

Interval with_margin(Interval range) {
  const double margin = (range.high - range.low) / 12;
  return {range.low - margin, range.high + margin};
}

Interval input_range(const DataSpec& data, Size column) {
  if (!data.table) return data.generator->axis;
  if (!data.bounds.empty()) return data.bounds[column];
  if (data.table->are_pictures()) return {0, UINT8_MAX};
  return with_margin(extent(&data.table->inputs(0, column), data.count, data.inputs));
}

/// How much of an input's variance the target accounts for: by the means of the classes, or by a straight line.
double relevance(const DataSpec& data, const Examples& examples, Size column) {
  // From both sides of the split, so that every seed gets the same plane.
  const Size count = std::min(data.count, kMostPointsShown);
  const std::vector<std::uint32_t> rows = spread_sample(data.count, count);
  const Vector input = centred(vector_of(count, [&](Size index) { return examples.input(rows[index], column); }));
  Vector targets = vector_of(count, [&](Size index) { return examples.targets[rows[index]]; });
  if (data.classes == 0) targets = centred(targets);
  // The input is projected on each class's indicator, or on the centred target.
  std::vector<double> products(std::max<Size>(data.classes, 1)), squares(products.size());
  for (Size index = 0; index < count; ++index) {
    const Size group = data.classes > 0 ? static_cast<Size>(targets(index)) : 0;
    const double target = data.classes > 0 ? 1 : targets(index);
    products[group] += input(index) * target;
    squares[group] += target * target;
  }
  const double variance = dot(input, input);
  double explained = 0;
  for (Size group = 0; group < products.size(); ++group) {
    if (squares[group] > 0) explained += products[group] * (products[group] / squares[group]);
  }
  return std::isfinite(explained / variance) ? explained / variance : 0;
}

/// The inputs that say most about the target, since a slice along others hardly meets the boundary. A one-hot input
/// has only two places for a point, so those come last.
std::vector<Size> default_columns(const DataSpec& data, const Examples& examples) {
  std::vector<char> one_hot(data.inputs);
  for (const Category& category : data.names.categories)
    std::fill_n(&one_hot[category.column], category.values.size(), 1);
  std::vector<double> merits(data.inputs);
  for (Size column = 0; column < data.inputs; ++column)
    merits[column] = relevance(data, examples, column) + (one_hot[column] == 0 ? 2 : 0);
  std::vector<Size> columns;
  while (columns.size() < std::min<Size>(data.inputs, 2)) {
    const auto best = std::ranges::max_element(merits);
    *best = -1;
    columns.push_back(static_cast<Size>(best - merits.begin()));
  }
  if (columns.front() > columns.back()) std::swap(columns.front(), columns.back());
  return columns;
}

std::string input_name(const DataSpec& data, Size column) {
  if (data.image) return text({"pixel ", column / data.image->width + 1, ", ", column % data.image->width + 1});
  if (data.names.inputs) return (*data.names.inputs)[column];
  if (data.inputs <= 2) return std::string(plane_features()[column].label);
  return "x" + std::to_string(column + 1);
}

/// The colour scale or vertical axis that suits the targets.
Interval target_range(const Experiment& experiment, const Dataset& dataset) {
  if (experiment.data.classes > 0) return {0, static_cast<double>(experiment.data.classes - 1)};
  if (!experiment.data.bounds.empty()) return experiment.data.bounds.back();
  return extent(dataset.examples().targets.data(), experiment.data.count, 1);
}

}  // namespace

InputPlane::InputPlane(const Experiment& experiment, const Dataset& dataset, const Field& columns)
    : experiment_(&experiment), dataset_(&dataset) {
  const DataSpec& data = experiment.data;
  if (data.image) return;
  centre_.resize(data.inputs);
  const std::vector<Field> chosen = columns.items();
  const Size count = std::min<Size>(data.inputs, 2);
  if (columns.present() && chosen.size() != count)
    columns.refuse({"expected ", count, " columns, got ", chosen.size()});
  const std::vector<Size> usual = default_columns(data, dataset.examples());
  for (Size index = 0; index < count; ++index) {
    const Size column = chosen.empty() ? usual[index] : chosen[index].count({}, 0, data.inputs - 1);
    const auto [low, high] = input_range(data, column);
    axes_.push_back({column, {{input_name(data, column), low, high}}});
  }
  for (const std::uint32_t row : dataset.train().origin) {
    for (Size c = 0; c < data.inputs; ++c)
      centre_[c] += dataset.examples().input(row, c) / static_cast<double>(dataset.train().count());
  }
}

Table InputPlane::cells(Size side) const {
  if (dimensions() == 0) return zero_table(0, experiment_->data.inputs);
  const Size count = dimensions() == 1 ? side : side * side;
  const auto along = [&](const InputAxis& axis, Size cell) {
    const double share = (static_cast<double>(cell) + 0.5) / static_cast<double>(side);
    return std::clamp(axis.range.low + share * (axis.range.high - axis.range.low), -limits::kNumber, limits::kNumber);
  };
  Table points(Table::shape_type{count, centre_.size()});
  for (Size index = 0; index < count; ++index) {
    double* point = points.data() + index * centre_.size();
    std::ranges::copy(centre_, point);
    point[axes_[0].column] = along(axes_[0], index % side);
    if (dimensions() == 2) point[axes_[1].column] = along(axes_[1], side - 1 - index / side);
  }
  return points;
}

PlanePoints InputPlane::describe(const Subset& subset) const {
  if (experiment_->data.image) return {subset.count(), zero_table(0, 1)};
  const Examples& examples = dataset_->examples();
  const Size shown = std::min(subset.count(), experiment_->data.bounds.empty() ? kMostPointsShown : kMostDrawnShown);
  Table points = zero_table(shown, dimensions() + 1);
  std::vector<double> rows;
  for (Size index = 0; index < shown; ++index) {
    const Size place = index * subset.count() / shown;
    const Size row = subset.origin[place];
    rows.push_back(static_cast<double>(place));
    for (Size axis = 0; axis < dimensions(); ++axis) points(index, axis) = examples.input(row, axes_[axis].column);
    points(index, dimensions()) = examples.targets[row];
  }
  return {subset.count(), std::move(points), std::move(rows)};
}

Plane InputPlane::describe() const {
  const DataSpec& data = experiment_->data;
  const auto [low, high] = target_range(*experiment_, *dataset_);
  Plane plane{.axes = axes_,
              .target = {data.names.target.value_or("y"), low, high},
              .classes = data.names.classes.value_or(std::vector<std::string>()),
              .centre = centre_,
              .outputs = experiment_->output().units,
              .parameters = experiment_->parameters(),
              .train = describe(dataset_->train()),
              .test = describe(dataset_->test()),
              .validation_rows = dataset_->validation().count()};
  if (data.image) plane.image = *data.image;
  for (Size column = 0; column < data.inputs; ++column) plane.inputs.push_back(input_name(data, column));
  for (const Feature& feature : experiment_->features) {
    if (!feature.derived) {
      plane.features.push_back(plane.inputs[feature.column]);
    } else {
      plane.features.emplace_back(feature.example() != nullptr ? feature.example()->label : feature.name);
    }
  }
  while (plane.classes.size() < data.classes) plane.classes.push_back(text({"Class ", plane.classes.size()}));
  return plane;
}

}  // namespace mlp
