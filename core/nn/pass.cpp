#include "nn/pass.hpp"

#include <algorithm>
#include <functional>

namespace mlp {
namespace {

constexpr float kOne = 1;

/// Turns `count` columns of four rows into a vector for each column, `pitch` floats apart.
inline void transpose_columns(const std::array<const float*, kLanes>& rows, Size first, Size count, float* to,
                              Size pitch) {
  for (Size column = first, end = first + count; column < end; column += kLanes) {
    std::array<Vec, kLanes> square{load(rows[0] + column), load(rows[1] + column), load(rows[2] + column),
                                   load(rows[3] + column)};
    xsimd::transpose(square.data(), square.data() + kLanes);
    for (Size lane = 0; lane < kLanes && column + lane < end; ++lane, to += pitch) store(to, square[lane]);
  }
}

}  // namespace

Pass::Pass(const Network& network, const float* parameters, float* gradient, Size rows, Lanes lanes)
    : parameters_(parameters), gradient_(gradient), work_(work_per_row(network) * static_cast<Work>(padded(rows))) {
  inputs_.grid = {.lanes = lanes, .units = network.layers().front().inputs, .rows = rows};
  inputs_.size = inputs_.grid.size();
  inputs_.value = allocate_values(inputs_.grid);
  stages_.reserve(network.layers().size());
  for (const Layer& layer : network.layers()) add_stage(layer);
  targets_ = allocate(output().size);
  presence_ = allocate(output().size);
  output().grid.each_cell(
      [&](auto cell) { store(presence_ + cell.at, keep_if(output().grid.holds(cell), Vec(1.0F))); });
}

float* Pass::allocate(Size floats, float fill) {
  return floats == 0 ? nullptr : buffers_.emplace_back(Buffer::shape_type{floats}, fill).data();
}

/// A line of ones comes before the values, so that with rows in the lanes the bias is just another weight.
float* Pass::allocate_values(const Grid& grid) { return allocate(grid.pitch() + grid.size(), kOne) + grid.pitch(); }

void Pass::add_stage(const Layer& layer) {
  const Grid grid{.lanes = lanes(), .units = layer.units, .rows = rows()};
  const Size size = grid.size();
  const bool trains = gradient_ != nullptr;
  const Signals& before = stages_.empty() ? inputs_ : stages_.back().signals;
  const Signals signals{
      .grid = grid,
      .size = size,
      .option = static_cast<float>(layer.option),
      .pieces = layer.pieces(),
      .sum = allocate(layer.pieces() * size),
      .value = allocate_values(grid),
      .slope = allocate(size),
      .error = allocate(trains ? size : 0),
      .delta = allocate(trains ? layer.pieces() * size : 0),
      .learned = parameters_ + layer.learned_at(0),
      .learned_gradient = trains ? gradient_ + layer.learned_at(0) : nullptr,
      .learned_slope = allocate(layer.activation->learned.size() * size),
      .spare = allocate(padded(std::max(rows(), layer.units))),
  };
  Stage& stage = stages_.emplace_back(&layer, layer.activation, signals);
  for (Size piece = 0; piece < layer.pieces(); ++piece) {
    plan_forward(stage, before, piece);
    if (trains) plan_backward(stage, before, piece);
  }
}

void Pass::plan_forward(Stage& stage, const Signals& before, Size piece) const {
  const Layer& layer = *stage.layer;
  const Lines<float> sums{stage.signals.sum + piece * stage.signals.size, stage.signals.grid.pitch()};
  const Size pitch = before.grid.pitch();

  Lines<const float> start;
  Scalars left{};
  Lines<const float> right;
  Extent extent{};
  if (lanes() == Lanes::rows) {
    left = {parameters_ + layer.piece_at(piece), 1, layer.pitch};
    right = {before.value - (layer.bias ? pitch : 0), pitch};
    extent = {layer.units, rows(), layer.lines_per_piece()};
  } else {
    if (layer.bias) start = {parameters_ + layer.piece_at(piece), 0};
    left = {before.value, pitch, 1};
    right = {parameters_ + layer.weights_at(piece), layer.pitch};
    extent = {rows(), layer.units, layer.inputs};
  }
  if (layer.activation->measures_distance) {
    stage.weighted_sums.add_distances(sums, left, right, extent);
  } else {
    stage.weighted_sums.add_matmul(sums, start, left, right, extent);
  }
}

void Pass::plan_backward(Stage& stage, const Signals& before, Size piece) const {
  const Layer& layer = *stage.layer;
  const Size pitch = before.grid.pitch();
  const Lines<const float> delta{stage.signals.delta + piece * stage.signals.size, stage.signals.grid.pitch()};
  const float* weights = parameters_ + layer.weights_at(piece);
  const Lines<float> error{before.error, pitch};
  const Lines<const float> earlier_pieces{piece > 0 ? before.error : nullptr, pitch};
  float* const whole = gradient_ + layer.piece_at(piece);
  float* const without_bias = gradient_ + layer.weights_at(piece);
  Products& products = stage.gradients;

  if (lanes() == Lanes::rows) {
    if (error.data != nullptr) {
      products.add_matmul(error, earlier_pieces, {weights, layer.pitch, 1}, delta, {layer.inputs, rows(), layer.units});
    }
    products.add_matmul_transposed({whole, layer.pitch}, {whole, layer.pitch},
                                   {before.value - (layer.bias ? pitch : 0), pitch}, delta,
                                   {layer.lines_per_piece(), layer.units, rows()});
    return;
  }
  if (error.data != nullptr) {
    products.add_matmul_transposed(error, earlier_pieces, delta, {weights, layer.pitch},
                                   {rows(), layer.inputs, layer.units});
  }
  // A single row has a one just before it, so there too the bias is another weight.
  if (layer.bias && rows() == 1) {
    products.add_matmul({whole, layer.pitch}, {whole, layer.pitch}, {before.value - 1, 1, 0}, delta,
                        {layer.inputs + 1, layer.units, 1});
    return;
  }
  products.add_matmul({without_bias, layer.pitch}, {without_bias, layer.pitch}, {before.value, 1, pitch}, delta,
                      {layer.inputs, layer.units, rows()});
  if (layer.bias) products.add_matmul({whole, 0}, {whole, 0}, {&kOne, 0, 0}, delta, {1, layer.units, rows()});
}

/// For z = ‖x − w‖², ∂z/∂w = 2 (w − x) = −∂z/∂x. The activation has folded −2 into δ, so the usual products
/// gave the terms in the other operand, and those in the operand itself are left.
void Pass::finish_distance_gradients(const Stage& stage) const {
  const Signals& signals = stage.signals;
  const Layer& layer = *stage.layer;
  float* totals = signals.spare;

  std::fill_n(totals, padded(layer.units), 0.0F);
  signals.grid.add_rows(totals, [&](Size at) { return mlp::load(signals.delta + at); });
  for (Size input = 0; input < layer.inputs; ++input) {
    for (Size unit = 0; unit < layer.units; unit += kLanes) {
      const Size at = layer.offset + input * layer.pitch + unit;
      store(gradient_ + at, mlp::load(gradient_ + at) - mlp::load(parameters_ + at) * mlp::load(totals + unit));
    }
  }

  if (&stage == stages_.data()) return;
  const Signals& before = (&stage)[-1].signals;
  signals.grid.fold_units(signals.delta, totals, std::plus{});
  before.grid.each_cell([&](auto cell) {
    const Vec own = keep_if(before.grid.holds(cell), mlp::load(before.value + cell.at) * cell.of_row(totals));
    store(before.error + cell.at, mlp::load(before.error + cell.at) - own);
  });
}

/// Copies the rows that row_at(0…) points to. Spare lanes repeat the last row.
template <class RowAt>
inline void Pass::gather(RowAt row_at) {
  const Size count = rows();
  const Size features = inputs_.grid.units;
  const Size outputs = output().grid.units;
  if (lanes() == Lanes::units) {
    Size row = 0;
    do {
      const float* from = row_at(row);
      copy_vectors(from, features, inputs_.value + row * padded(features));
      copy_vectors(from + padded(features), outputs, targets_ + row * padded(outputs));
    } while (++row < count);
    return;
  }
  for (Size row = 0; row < count; row += kLanes) {
    std::array<const float*, kLanes> from{};
    for (Size lane = 0; lane < kLanes; ++lane) from[lane] = row_at(std::min(row + lane, count - 1));
    transpose_columns(from, 0, features, inputs_.value + row, padded(count));
    transpose_columns(from, padded(features), outputs, targets_ + row, padded(count));
  }
}

void Pass::load(const Matrix& data, const std::uint32_t* order) {
  gather([first = data.data(), pitch = data.shape()[1], order](Size row) { return first + order[row] * pitch; });
}

void Pass::load(const Matrix& data, Size first) {
  gather([start = &data(first, 0), pitch = data.shape()[1]](Size row) { return start + row * pitch; });
}

Work work_per_row(const Network& network) {
  constexpr Size kPerActivation = 16;
  Size work = network.size();
  for (const Layer& layer : network.layers()) work += kPerActivation * layer.units;
  return static_cast<Work>(work);
}

Lanes lanes_for_training(const Network& network, Size rows) {
  // Vector operations in a step: products, the shuffles that end each dot product, and activations.
  constexpr double kPerDot = 2.25;
  constexpr double kPerActivation = 30;
  const auto row_vectors = static_cast<double>(vectors_for(rows));
  const auto row_count = static_cast<double>(rows);
  double with_rows = 0;
  double with_units = 0;
  for (const Layer& layer : network.layers()) {
    const auto units = static_cast<double>(layer.units);
    const auto unit_vectors = static_cast<double>(vectors_for(layer.units));
    const auto inputs = static_cast<double>(layer.inputs * layer.pieces());
    const bool passes_error_on = layer.offset > 0;
    const double per_vector = 2 * (passes_error_on ? 3 : 2) * (inputs + 1) + kPerActivation;
    with_rows += units * (row_vectors * per_vector + kPerDot * (inputs + 1));
    with_units += row_count * (unit_vectors * per_vector + (passes_error_on ? kPerDot * inputs : 0));
  }
  return with_units < with_rows ? Lanes::units : Lanes::rows;
}

const Pass& Sweep::block_at(const Matrix& data, Size first) {
  const Size rows = std::min(kBlockRows, data.shape(0) - first);
  auto found = std::ranges::find(passes_, rows, &Pass::rows);
  if (found == passes_.end()) {
    found = passes_.insert(found, std::make_unique<Pass>(*network_, parameters_, nullptr, rows, Lanes::rows));
  }
  Pass& pass = **found;
  pass.load(data, first);
  pass.forward([&](const Signals& layer) {
    for (const UnitAddress& off : silenced_) {
      if (&pass.layer(off.layer) == &layer) std::fill_n(layer.value + layer.grid.at(off.unit, 0), rows, 0.0F);
    }
  });
  return pass;
}

}  // namespace mlp
