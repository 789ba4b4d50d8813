#include "analysis/inspection/picture.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/pixels.hpp"

namespace mlp {
namespace {

/// About five milliseconds.
constexpr double kWorkPerGrid = 1e8;
constexpr Size kCoarsestSide = 6;
constexpr Size kMostPiecesDrawn = 8;

PictureUnit describe_parameters(const Layer& layer, const Buffer& parameters, Size unit, const PictureColumn& inputs) {
  const Parameter& w = layer.parameter("w");
  PictureUnit drawn;
  for (Size piece = 0; piece < std::min(layer.pieces(), kMostPiecesDrawn); ++piece) {
    std::vector<float>& weights = drawn.w.emplace_back();
    for (Size input = inputs.first; input < inputs.first + inputs.count; ++input) {
      weights.push_back(parameters[w.at(unit, input, piece)]);
    }
    if (layer.bias) drawn.b.push_back(parameters[layer.parameter("b").at(unit, 0, piece)]);
  }
  return drawn;
}

/// Each square of `factor` by `factor` pixels becomes their mean.
std::vector<float> shrunk(const std::vector<float>& pictures, Image from, Image to, Size factor) {
  const Size count = pictures.size() / (from.width * from.height);
  std::vector<float> small(count * to.width * to.height);
  const float* pixel = pictures.data();
  for (Size picture = 0; picture < count; ++picture) {
    for (Size y = 0; y < from.height; ++y) {
      float* row = &small[(picture * to.height + y / factor) * to.width];
      for (Size x = 0; x < from.width; ++x) row[x / factor] += *pixel++ / static_cast<float>(factor * factor);
    }
  }
  return small;
}

/// Returns the size of a tile.
Image draw_unit_pictures(Trainer& trainer, std::vector<PictureColumn>& columns, Image whole, Size longest_side) {
  // The outputs are shown as bars, unless they are the first layer.
  const Size layers = std::max<Size>(1, columns.size() - 2);
  std::vector<UnitRange> ranges(layers);
  for (Size layer = 0; layer < layers; ++layer)
    ranges[layer] = {layer, columns[layer + 1].first, columns[layer + 1].count};
  auto pictures = unit_pictures(trainer, ranges);
  const Size factor = 1 + (std::max(whole.width, whole.height) - 1) / longest_side;
  const Image tile{1 + (whole.width - 1) / factor, 1 + (whole.height - 1) / factor};
  for (Size layer = 0; layer < layers; ++layer)
    columns[layer + 1].tiles = factor == 1 ? std::move(pictures[layer]) : shrunk(pictures[layer], whole, tile, factor);
  return tile;
}

const Tensor& tensor_of(const Pass& pass, Size column) {
  return column == 0 ? pass.input_of(0) : pass.output_of(column - 1);
}

Size width_of(const Network& network, Size column) {
  return column == 0 ? network.layers()[0].inputs : network.layers()[column - 1].units;
}

std::vector<float> draw_large(Run& run, const Field& place, Size side, const std::vector<UnitAddress>& silenced) {
  const std::vector<Field> indices = place.items();
  if (indices.empty()) return {};
  if (indices.size() != 2) place.refuse({"must be a column and a unit"});
  const Network& network = run.trainer.network();
  const bool has_pictures = run.plane().dimensions() == 0;
  const Size column = indices[0].count({}, has_pictures ? 1 : 0, network.layers().size());
  const Size unit = indices[1].count({}, 0, width_of(network, column) - 1);
  if (has_pictures) return unit_pictures(run.trainer, std::array{UnitRange{column - 1, unit, 1}}).front();
  const Matrix grid = run.plane().grid(side);
  std::vector<float> large(grid.shape(0));
  Inference(network, run.trainer.parameters(), silenced).over(grid, [&](const Pass& pass, Size first) {
    const float* values = &tensor_of(pass, column).value()(unit);
    std::transform(values, values + pass.rows(), &large[first], drawable);
  });
  return large;
}

/// For each hidden unit, its output times its weight in the answer, in the user's units.
std::vector<std::vector<float>> draw_contributions(Trainer& trainer, const InputPlane& plane, Size side,
                                                   const std::vector<UnitAddress>& silenced) {
  constexpr Size kMostDrawn = 64;
  const auto& layers = trainer.network().layers();
  const bool adds_up = layers.size() == 2 && layers[1].units == 1 && layers[1].activation->name == "identity";
  if (plane.dimensions() != 1 || !adds_up || layers[0].units > kMostDrawn) return {};
  const Buffer& parameters = trainer.parameters();
  std::vector<std::vector<float>> curves(layers[0].units);
  Inference(trainer.network(), parameters, silenced).over(plane.grid(side), [&](const Pass& pass, Size) {
    const Tensor& hidden = pass.output_of(0);
    for (Size unit = 0; unit < curves.size(); ++unit) {
      const double weight =
          parameters[layers[1].parameter("w").at(0, unit)] * trainer.dataset().target_scale().deviation;
      for (Size row = 0; row < pass.rows(); ++row) curves[unit].push_back(drawable(weight * hidden.value()(unit, row)));
    }
  });
  return curves;
}

}  // namespace

UnitAddress find_unit(const Network& network, const UnitChoice& choice) {
  const Size layer = choice.layer.count({}, 0, network.layers().size() - 1);
  return {layer, choice.unit.count({}, 0, network.layers()[layer].units - 1)};
}

std::vector<UnitAddress> read_silenced(const Field& list, const Network& network) {
  std::vector<UnitAddress> units;
  for (const Field& item : list.items()) {
    const auto choice = read_request<UnitChoice>(item);
    units.push_back(find_unit(network, choice));
    if (units.back().layer + 1 == network.layers().size()) choice.layer.refuse({"the output cannot be switched off"});
  }
  return units;
}

Size affordable_side(const Network& network, const InputPlane& plane, Size wanted) {
  if (plane.dimensions() == 0) return 0;
  const double points = kWorkPerGrid / static_cast<double>(work_per_row(network));
  const auto side = static_cast<Size>(plane.dimensions() == 1 ? points : std::sqrt(points));
  return std::min(wanted, std::max(side, kCoarsestSide));
}

Surface draw_surface(Trainer& trainer, const InputPlane& plane, Size side, const std::vector<UnitAddress>& silenced) {
  side = affordable_side(trainer.network(), plane, side);
  const Matrix grid = plane.grid(side);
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
      } else if (std::isnan(sum(0))) {
        // Where a formula has no value the network has no answer, and so no confidence.
        continue;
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
  return {side, std::move(values), std::move(confidence), std::move(margins)};
}

Picture draw_picture(Run& run, const PictureRequest& request) {
  Trainer& trainer = run.trainer;
  const std::vector<UnitAddress> silenced = read_silenced(request.off, trainer.network());
  const auto& layers = trainer.network().layers();
  const Buffer& parameters = trainer.parameters();
  Picture picture{.tile_side = affordable_side(trainer.network(), run.plane(), request.tile_side)};
  const Matrix grid = run.plane().grid(picture.tile_side);
  const Size points = grid.shape(0);
  const auto& image = trainer.experiment().data.image;

  const std::vector<Field> starts = request.first.items();
  auto& columns = picture.columns = std::vector<PictureColumn>(layers.size() + 1);
  for (Size index = 0; index < columns.size(); ++index) {
    PictureColumn& column = columns[index];
    const Size units = width_of(trainer.network(), index);
    const Size wanted = index < starts.size() ? starts[index].count({}, 0, limits::kParameters) : 0;
    column.count = std::min<Size>(units, request.window);
    if (image && (index == 0 || index == layers.size())) column.count = index == 0 ? 0 : units;
    column.first = column.count > 0 ? std::min(wanted, units - column.count) : 0;
    column.is_residual = index > 0 && layers[index - 1].residual;
    column.tiles.resize(column.count * points);
    if (index == 0 || column.count * columns[index - 1].count > request.most_weights) continue;
    for (Size unit = column.first; unit < column.first + column.count; ++unit)
      column.units.push_back(describe_parameters(layers[index - 1], parameters, unit, columns[index - 1]));
  }
  Inference(trainer.network(), parameters, silenced).over(grid, [&](const Pass& pass, Size first) {
    for (Size index = 0; index < columns.size(); ++index) {
      const Tensor& given = tensor_of(pass, index);
      for (Size shown = 0; shown < columns[index].count; ++shown) {
        const float* values = &given.value()(columns[index].first + shown);
        std::transform(values, values + pass.rows(), &columns[index].tiles[shown * points + first], drawable);
      }
    }
  });
  if (image) picture.image = draw_unit_pictures(trainer, columns, *image, request.tile_side);
  picture.surface = draw_surface(trainer, run.plane(), request.side, silenced);
  picture.contributions = draw_contributions(trainer, run.plane(), picture.surface.side, silenced);
  picture.large = draw_large(run, request.large, picture.surface.side, silenced);
  return picture;
}

}  // namespace mlp
