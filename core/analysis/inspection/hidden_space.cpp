#include "analysis/inspection/hidden_space.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/inspection/picture.hpp"

namespace mlp {
namespace {

constexpr Size kMostPoints = 300;
/// The cosine of an angle that is far too small to see.
constexpr double kSameDirection = 1 - 1e-10;
using Vector = std::vector<double>;

/// Where each of the points, and then each node of the mesh, lies.
struct Stage {
  std::array<Vector, 2> along;
  std::array<std::string, 2> names;
  double explained = 1;
};

double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Vector column_of(const Table& values, Size unit) {
  Vector column(values.shape(0));
  for (Size row = 0; row < column.size(); ++row) column[row] = values(row, unit);
  return column;
}

/// The first `count` rows of the table, each times a direction.
Vector project(const Table& values, Size count, const Vector& direction) {
  Vector scores(count);
  for (Size row = 0; row < count; ++row)
    scores[row] = std::inner_product(direction.begin(), direction.end(), values.data() + row * direction.size(), 0.0);
  return scores;
}

/// The direction along which the first `points` rows of a centred table vary most, by power iteration. Its sign
/// follows `guide`, so that the picture does not flip from one layer or epoch to the next.
Vector principal_direction(const Table& centred, Size points, const Vector& guide) {
  const Size width = centred.shape(1);
  const Size rounds = std::clamp<Size>(4'000'000 / (points * width), 8, 80);
  Vector scores(points);
  // The small ramp keeps the starting vector from being orthogonal to every component.
  for (Size row = 0; row < points; ++row) scores[row] = guide[row] + 1e-3 * static_cast<double>(row % 5);
  Vector direction(width);
  for (Size round = 0; round < rounds; ++round) {
    const Vector before = std::exchange(direction, Vector(width));
    for (Size row = 0; row < points; ++row) {
      const double* values = centred.data() + row * width;
      for (Size unit = 0; unit < width; ++unit) direction[unit] += scores[row] * values[unit];
    }
    const double length = std::sqrt(dot(direction, direction));
    for (double& part : direction) part = length > 0 ? part / length : 0;
    if (dot(direction, before) > kSameDirection) break;
    scores = project(centred, points, direction);
  }
  return direction;
}

Stage principal_components(Table values, Size points, const Stage& before) {
  const Size width = values.shape(1);
  double variance = 0;
  for (Size unit = 0; unit < width; ++unit) {
    double mean = 0;
    for (Size row = 0; row < points; ++row) mean += values(row, unit) / static_cast<double>(points);
    for (Size row = 0; row < values.shape(0); ++row) values(row, unit) -= mean;
    for (Size row = 0; row < points; ++row) variance += values(row, unit) * values(row, unit);
  }
  Stage stage{.names = {"component 1", "component 2"}};
  double captured = 0;
  for (Size axis = 0; axis < 2; ++axis) {
    const Vector direction = principal_direction(values, points, before.along[axis]);
    const Vector& scores = stage.along[axis] = project(values, values.shape(0), direction);
    for (Size row = 0; row < scores.size(); ++row) {
      if (row < points) captured += scores[row] * scores[row];
      for (Size unit = 0; unit < width; ++unit) values(row, unit) -= scores[row] * direction[unit];
    }
  }
  stage.explained = variance > 0 ? std::min(1.0, captured / variance) : 1;
  return stage;
}

Stage hidden_stage(const Table& values, Size points, const Stage& before, const Field& chosen) {
  const Size width = values.shape(1);
  const bool is_chosen = chosen.present() && !chosen.json().is_null();
  if (!is_chosen && width > 2) return principal_components(values, points, before);
  const std::vector<Field> units = is_chosen ? chosen.items() : std::vector<Field>(2);
  if (units.size() != 2) chosen.refuse({"expected two units, got ", units.size()});
  Stage stage;
  for (Size axis = 0; axis < 2; ++axis) {
    const Size unit = units[axis].count(axis, 0, width - 1);
    stage.along[axis] = unit < width ? column_of(values, unit) : Vector(values.shape(0));
    stage.names[axis] = unit < width ? text({"unit ", unit + 1}) : "";
  }
  return stage;
}

/// A single output has one dimension, so the points keep the heights that they had.
Stage output_stage(const Table& sums, Size points, const Stage& before) {
  if (sums.shape(1) > 1) return principal_components(sums, points, before);
  return {.along = {column_of(sums, 0), before.along[1]}, .names = {"the output's sum", ""}};
}

SpaceStage describe(const Stage& stage, const std::string& name) {
  const auto floats = [](const Vector& values) {
    std::vector<float> result(values.size());
    std::ranges::transform(values, result.begin(), drawable);
    return result;
  };
  return {name, stage.names, stage.explained, floats(stage.along[0]), floats(stage.along[1])};
}

}  // namespace

HiddenSpace hidden_space(Run& run, const HiddenSpaceRequest& request) {
  Trainer& trainer = run.trainer;
  const InputPlane& plane = run.plane();
  const Experiment& experiment = trainer.experiment();
  const Dataset& dataset = trainer.dataset();
  const Size points = std::min(dataset.train().count(), kMostPoints);
  const Table mesh = plane.cells(affordable_side(trainer.network(), plane, plane.dimensions() == 1 ? 101 : 33));
  Table inputs = zero_table(points + mesh.shape(0), mesh.shape(1));
  Vector targets;
  for (Size point = 0; point < points; ++point) {
    const Size row = dataset.train().origin[point * dataset.train().count() / points];
    std::copy_n(&dataset.examples().inputs(row, 0), mesh.shape(1), &inputs(point, 0));
    targets.push_back(dataset.examples().targets[row]);
  }
  std::ranges::copy(mesh.storage(), &inputs(points, 0));

  std::vector<Table> seen;
  seen.reserve(experiment.layers.size());
  for (const LayerSpec& layer : experiment.layers) seen.push_back(zero_table(inputs.shape(0), layer.units));
  Inference(trainer.network(), trainer.parameters())
      .over(dataset.encode(inputs, "plane"), [&](const Pass& pass, Size first) {
        for (Size index = 0; index < seen.size(); ++index) {
          const Signals& layer = pass.layer(index);
          const float* values = index + 1 == seen.size() ? layer.sum : layer.value;
          for (Size row = 0; row < pass.rows(); ++row) {
            for (Size unit = 0; unit < layer.grid.units; ++unit)
              seen[index](first + row, unit) = drawable(values[layer.grid.at(unit, row)]);
          }
        }
      });

  Stage stage;
  for (Size axis = 0; axis < 2; ++axis) {
    stage.along[axis] =
        axis < plane.dimensions() ? column_of(inputs, plane.axis(axis).column) : Vector(inputs.shape(0));
    stage.names[axis] = axis < plane.dimensions() ? plane.axis(axis).range.name : "";
  }
  std::vector<SpaceStage> stages;
  stages.push_back(describe(stage, "Input"));
  const std::vector<Field> chosen = request.axes.items();
  for (Size index = 0; index + 1 < seen.size(); ++index) {
    stage = hidden_stage(seen[index], points, stage, index < chosen.size() ? chosen[index] : Field());
    stages.push_back(describe(stage, text({"Layer ", index + 1})));
  }
  stages.push_back(describe(output_stage(seen.back(), points, stage), "Output"));
  if (experiment.data.classes > 0 && experiment.output().units == 1)
    stages.back().boundary = experiment.class_threshold();
  const Size side = plane.dimensions() == 1 ? mesh.shape(0) : static_cast<Size>(std::lround(std::sqrt(mesh.shape(0))));
  return {std::move(targets), side, std::move(stages)};
}

}  // namespace mlp
