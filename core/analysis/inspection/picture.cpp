#include "analysis/inspection/picture.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/unit.hpp"

namespace mlp {
namespace {

/// About five milliseconds.
constexpr double kWorkPerGrid = 1e8;
constexpr Size kCoarsestSide = 6;
constexpr Size kFinestSide = 1024;

/// The units of one column of the diagram that are in sight.
struct Window {
  Size first, count;
};

Json describe_parameters(const Layer& layer, const Buffer& parameters, Size unit, Window inputs) {
  Json weights = Json::array();
  Json biases = Json::array();
  for (Size piece = 0; piece < std::min(layer.pieces(), Size{8}); ++piece) {
    std::vector<float> row;
    for (Size input = inputs.first; input < inputs.first + inputs.count; ++input) {
      row.push_back(parameters[layer.parameter("w").at(unit, input, piece)]);
    }
    weights.push_back(pack_floats(row));
    if (layer.bias) biases.push_back(parameters[layer.parameter("b").at(unit, 0, piece)]);
  }
  return object({{"w", weights}, {"b", biases}});
}

/// For each hidden unit, its output times its weight in the answer, in the user's units.
Json draw_contributions(Trainer& trainer, const Plane& plane, Size side, const std::vector<UnitAddress>& silenced) {
  constexpr Size kMostDrawn = 64;
  const auto& layers = trainer.network().layers();
  const bool adds_up = layers.size() == 2 && layers[1].units == 1 && layers[1].activation->name == "identity";
  if (plane.dimensions() != 1 || !adds_up || layers[0].units > kMostDrawn) return Json::array();
  const Buffer& parameters = trainer.parameters();
  std::vector<std::vector<float>> curves(layers[0].units);
  Inference(trainer.network(), parameters, silenced).over(plane.grid(side), [&](const Pass& pass, Size) {
    const Signals& hidden = pass.layer(0);
    for (Size unit = 0; unit < curves.size(); ++unit) {
      const double weight =
          parameters[layers[1].parameter("w").at(0, unit)] * trainer.dataset().target_scale().deviation;
      for (Size row = 0; row < pass.rows(); ++row)
        curves[unit].push_back(drawable(weight * hidden.value[hidden.grid.at(unit, row)]));
    }
  });
  return list_of(curves, pack_floats);
}

}  // namespace

Size affordable_side(const Network& network, const Plane& plane, Size wanted) {
  const double points = kWorkPerGrid / static_cast<double>(work_per_row(network));
  const auto side = static_cast<Size>(plane.dimensions() == 1 ? points : std::sqrt(points));
  return std::min(wanted, std::max(side, kCoarsestSide));
}

Json draw_surface(Trainer& trainer, const Plane& plane, Size side, const std::vector<UnitAddress>& silenced) {
  side = affordable_side(trainer.network(), plane, side);
  const Rows grid = plane.grid(side);
  const Size count = grid.shape(0);
  const Experiment& experiment = trainer.experiment();
  const Size classes = experiment.data.classes;
  const Size outputs = experiment.output().units;
  const float absent = experiment.absent_class_target();
  const float threshold = experiment.class_threshold();
  const Scale scale = trainer.dataset().target_scale();

  std::vector<float> values(count);
  std::vector<float> confidence(classes > 0 ? count : 0);
  // A class's region is where its margin is positive. Margins come from the sums, which stay smooth where the
  // outputs saturate, so a boundary traced between grid points is smooth too.
  std::vector margins(classes == 2 ? 1 : classes, std::vector<float>(count));

  Inference(trainer.network(), trainer.parameters(), silenced).over(grid, [&](const Pass& pass, Size first) {
    const Signals& output = pass.output();
    const Size stride = output.grid.stride();
    for (Size row = 0; row < pass.rows(); ++row) {
      const Size at = first + row;
      const auto sum = [&](Size unit) { return output.sum[unit * stride + row]; };
      const auto belief = [&](Size unit) {
        return std::clamp(drawable((output.value[unit * stride + row] - absent) / (1 - absent)), 0.0F, 1.0F);
      };
      if (classes == 0) {
        values[at] = drawable(scale.undo(output.value[row]));
      } else if (outputs == 1) {
        values[at] = sum(0) > threshold ? 1 : 0;
        confidence[at] = std::abs(2 * belief(0) - 1);
        margins[0][at] = drawable(sum(0) - threshold);
      } else {
        Size best = 0;
        Size second = 1;
        for (Size unit = 1; unit < outputs; ++unit) {
          if (sum(unit) > sum(second)) second = unit;
          if (sum(second) > sum(best)) std::swap(best, second);
        }
        values[at] = static_cast<float>(best);
        confidence[at] = belief(best) - belief(second);
        for (Size index = 0; index < margins.size(); ++index) {
          const Size unit = outputs - margins.size() + index;
          margins[index][at] = drawable(sum(unit) - sum(unit == best ? second : best));
        }
      }
    }
  });
  return object({{"side", side},
                 {"values", pack_floats(values)},
                 {"confidence", pack_floats(confidence)},
                 {"margins", list_of(margins, pack_floats)}});
}

Json draw_picture(Trainer& trainer, const Plane& plane, const Field& request) {
  request.allow_only({"side", "tileSide", "window", "first", "off"});
  const std::vector<UnitAddress> silenced = read_silenced(request["off"], trainer.network());
  const auto& layers = trainer.network().layers();
  const Size most = request["window"].count(8, 1, limits::kUnits);
  const std::vector<Field> starts = request["first"].items();
  std::vector<Window> windows;
  for (Size column = 0; column <= layers.size(); ++column) {
    const Size units = column == 0 ? layers[0].inputs : layers[column - 1].units;
    const Size count = std::min(units, most);
    const Size wanted = column < starts.size() ? starts[column].count({}, 0, limits::kParameters) : 0;
    windows.push_back({std::min(wanted, units - count), count});
  }

  const Size tile_side = affordable_side(trainer.network(), plane, request["tileSide"].count(32, 2, 128));
  const Rows grid = plane.grid(tile_side);
  const Size points = grid.shape(0);
  std::vector<std::vector<float>> tiles;
  tiles.reserve(windows.size());
  for (const Window& window : windows) tiles.emplace_back(window.count * points);
  const Buffer& parameters = trainer.parameters();
  Inference(trainer.network(), parameters, silenced).over(grid, [&](const Pass& pass, Size first) {
    for (Size column = 0; column < windows.size(); ++column) {
      const Signals& signals = column == 0 ? pass.inputs() : pass.layer(column - 1);
      for (Size shown = 0; shown < windows[column].count; ++shown) {
        const float* values = signals.value + signals.grid.at(windows[column].first + shown, 0);
        std::transform(values, values + pass.rows(), &tiles[column][shown * points + first], drawable);
      }
    }
  });

  Json picture = object({{"tileSide", tile_side}, {"columns", Json::array()}});
  for (Size column = 0; column < windows.size(); ++column) {
    Json units = Json::array();
    for (Size shown = 0; column > 0 && shown < windows[column].count; ++shown) {
      units.push_back(
          describe_parameters(layers[column - 1], parameters, windows[column].first + shown, windows[column - 1]));
    }
    Json& entry =
        picture["columns"].emplace_back(object({{"first", windows[column].first}, {"count", windows[column].count}}));
    entry["tiles"] = pack_floats(tiles[column]);
    entry["units"] = std::move(units);
  }
  picture["surface"] = draw_surface(trainer, plane, request["side"].count(100, 2, kFinestSide), silenced);
  picture["contributions"] = draw_contributions(trainer, plane, picture["surface"]["side"].get<Size>(), silenced);
  return picture;
}

}  // namespace mlp
