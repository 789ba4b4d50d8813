#include "analysis/inspection/hidden_space.hpp"

#include <algorithm>
#include <xtensor/core/xnoalias.hpp>

#include "analysis/inspection/picture.hpp"
#include "analysis/sample.hpp"
#include "analysis/vectors.hpp"

namespace mlp {
namespace {

constexpr Size kMostPoints = 300, kMostPictures = 500;
/// The products that finding one principal component may take.
constexpr Size kMostProducts = 4'000'000;
/// The cosine of an angle that is far too small to see.
constexpr double kSameDirection = 1 - 1e-10;

/// For each unit of a layer, its value at each of the points and then at each node of the mesh.
using Units = std::vector<Vector>;

struct Stage {
  Projection plane;
  std::array<std::string, 2> names;
  double explained = 1;
};

Vector head(const Vector& values, Size count) { return vector_of(count, values); }

/// All zeros if there is no such unit.
Vector unit_vector(Size width, Size unit) {
  return vector_of(width, [=](Size other) { return other == unit ? 1.0 : 0.0; });
}

/// X d: how far along a direction each row lies.
Vector project(const Units& units, const Vector& direction) {
  Vector scores(units[0].shape(), 0.0);
  for (Size unit = 0; unit < units.size(); ++unit) xt::noalias(scores) += direction(unit) * units[unit];
  return scores;
}

/// The direction along which the first `points` rows of centred units vary most, by power iteration. It starts from
/// `guide`, and so keeps its sign, and the picture does not flip from one layer or epoch to the next.
Vector principal_direction(Units units, Size points, const Vector& guide, Size products) {
  constexpr Size kFewestRounds = 8, kMostRounds = 80;
  for (Vector& unit : units) unit = head(unit, points);
  // The small ramp keeps the starting vector from being orthogonal to every component.
  Vector scores = vector_of(points, [&](Size row) { return guide(row) + 1e-3 * static_cast<double>(row % 5); });
  Vector direction(Vector::shape_type{units.size()}, 0.0);
  for (Size round = std::clamp(products / (points * units.size()), kFewestRounds, kMostRounds); round > 0; --round) {
    const Vector before = direction;
    direction = vector_of(units.size(), [&](Size unit) { return dot(units[unit], scores); });  // d = Xᵀ scores
    if (const double length = std::sqrt(dot(direction, direction)); length > 0) direction /= length;
    if (dot(direction, before) > kSameDirection) break;
    scores = project(units, direction);
  }
  return direction;
}

Stage principal_components(Units units, Size points, const Stage& before, Size products = kMostProducts) {
  const auto variance_of = [&](const Vector& values) { return dot(head(values, points), values); };
  double variance = 0;
  for (Vector& unit : units) {
    unit -= mean_of(head(unit, points));
    variance += variance_of(unit);
  }
  Stage stage{.names = {"component 1", "component 2"}};
  for (Size axis = 0; axis < 2; ++axis) {
    const Vector direction = principal_direction(units, points, before.plane.along[axis], products);
    stage.plane.along[axis] = project(units, direction);
    stage.plane.directions[axis] = direction;
    // The next component is found in what this one leaves.
    for (Size unit = 0; unit < units.size(); ++unit)
      xt::noalias(units[unit]) -= direction(unit) * stage.plane.along[axis];
  }
  if (variance > 0)
    stage.explained = std::min(1.0, (variance_of(stage.plane.along[0]) + variance_of(stage.plane.along[1])) / variance);
  return stage;
}

Stage hidden_stage(const Units& values, Size points, const Stage& before, const Field& chosen) {
  const Size width = values.size();
  const bool is_chosen = chosen.present() && !chosen.json().is_null();
  if (!is_chosen && width > 2) return principal_components(values, points, before);
  const std::vector<Field> units = is_chosen ? chosen.items() : std::vector<Field>(2);
  if (units.size() != 2) chosen.refuse({"expected two units, got ", units.size()});
  Stage stage;
  for (Size axis = 0; axis < 2; ++axis) {
    const Size unit = units[axis].count(axis, 0, width - 1);
    stage.plane.along[axis] = unit < width ? values[unit] : Vector(values[0].shape(), 0.0);
    stage.names[axis] = unit < width ? text({"unit ", unit + 1}) : "";
    // A unit that is chosen for both axes counts once.
    const bool is_repeated = axis == 1 && stage.names[0] == stage.names[1];
    stage.plane.directions[axis] = unit_vector(width, is_repeated ? width : unit);
  }
  return stage;
}

/// A single output has one dimension, so the points keep the heights that they had.
Stage output_stage(const Units& sums, Size points, const Stage& before) {
  if (sums.size() > 1) return principal_components(sums, points, before);
  Stage stage = before;
  stage.plane.along[0] = sums[0];
  for (Size axis = 0; axis < 2; ++axis) stage.plane.directions[axis] = unit_vector(1, axis);
  stage.names = {"the output's sum", ""};
  stage.explained = 1;
  return stage;
}

Stage pixel_stage(Run& run, const Table& inputs, const Stage& start) {
  if (!run.pixel_space) {
    Units pixels;
    for (Size pixel = 0; pixel < inputs.shape(1); ++pixel)
      pixels.push_back(vector_of(inputs.shape(0), [&](Size row) { return inputs(row, pixel); }));
    const Stage found = principal_components(std::move(pixels), inputs.shape(0), start, kMostProducts * 3);
    run.pixel_space = {found.plane.along, found.explained};
  }
  return {{run.pixel_space->along}, {"component 1", "component 2"}, run.pixel_space->explained};
}

SpaceStage describe(const Stage& stage, const std::string& name) {
  const auto floats = [](const Vector& values) {
    std::vector<float> result(values.size());
    std::ranges::transform(values.storage(), result.begin(), drawable);
    return result;
  };
  return {name, stage.names, stage.explained, floats(stage.plane.along[0]), floats(stage.plane.along[1])};
}

}  // namespace

HiddenSpace hidden_space(Run& run, const HiddenSpaceRequest& request) {
  Trainer& trainer = run.trainer;
  const InputPlane& plane = run.plane();
  const Experiment& experiment = trainer.experiment();
  const Dataset& dataset = trainer.dataset();
  const Size points = std::min(dataset.train().count(), experiment.data.image ? kMostPictures : kMostPoints);
  const std::vector<std::uint32_t> places = spread_sample(dataset.train().count(), points);
  const Size side = affordable_side(trainer.network(), plane, plane.dimensions() == 1 ? 101 : 33);
  const Table mesh = plane.cells(side);
  Table inputs = zero_table(points + mesh.shape(0), mesh.shape(1));
  std::vector<double> targets, rows;
  for (Size point = 0; point < points; ++point) {
    const Size place = places[point], row = dataset.train().origin[place];
    rows.push_back(static_cast<double>(place));
    for (Size column = 0; column < mesh.shape(1); ++column)
      inputs(point, column) = dataset.examples().input(row, column);
    targets.push_back(dataset.examples().targets[row]);
  }
  std::ranges::copy(mesh.storage(), inputs.data() + points * inputs.shape(1));

  const Vector zero(Vector::shape_type{inputs.shape(0)}, 0.0);
  std::vector<Units> seen;
  seen.reserve(experiment.layers.size());
  for (const LayerSpec& layer : experiment.layers) seen.emplace_back(layer.units, zero);
  Inference(trainer.network(), trainer.parameters())
      .over(dataset.encode(inputs, "plane"), [&](const Pass& pass, Size first) {
        for (Size index = 0; index < seen.size(); ++index) {
          const Signals& layer = pass.layer(index);
          const float* values = index + 1 == seen.size() ? layer.sum : pass.output_of(index).values;
          for (Size row = 0; row < pass.rows(); ++row) {
            for (Size unit = 0; unit < layer.grid.units; ++unit)
              seen[index][unit](first + row) = drawable(values[layer.grid.at(unit, row)]);
          }
        }
      });

  Stage stage{.plane = {{zero, zero}}};
  for (Size axis = 0; axis < plane.dimensions(); ++axis) {
    stage.plane.along[axis] = vector_of(zero.size(), [&](Size row) { return inputs(row, plane.axis(axis).column); });
    stage.names[axis] = plane.axis(axis).range.name;
  }
  if (experiment.data.image) stage = pixel_stage(run, inputs, stage);
  std::vector stages{describe(stage, "Input")};
  const std::vector<Field> chosen = request.axes.items();
  for (Size index = 0; index + 1 < seen.size(); ++index) {
    stage = hidden_stage(seen[index], points, stage, index < chosen.size() ? chosen[index] : Field());
    stages.push_back(describe(stage, text({"Layer ", index + 1})));
  }
  const Stage output = output_stage(seen.back(), points, stage);
  stages.push_back(describe(output, "Output"));
  if (experiment.data.classes > 0) {
    const double threshold = experiment.class_threshold();
    const Operand weights = trainer.network().layers().back().parameter("w").in(trainer.parameters().data());
    stages.back().separation = separate(output.plane, points, seen.back(), {}, threshold);
    if (seen.size() > 1)
      stages[seen.size() - 1].separation = separate(stage.plane, points, seen.back(), weights, threshold);
  }
  if (experiment.data.classes > 0 && experiment.output().units == 1)
    stages.back().boundary = experiment.class_threshold();
  return {std::move(targets), std::move(rows), side, std::move(stages)};
}

}  // namespace mlp
