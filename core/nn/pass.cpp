#include "nn/pass.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace mlp {
namespace {

void silence(Program& program, View<float> values, Size unit) {
  program.add([=] {
    for (Size row = 0; row < values.columns; ++row) values(unit, row) = 0;
  });
}

}  // namespace

Operand LayerPass::parameter(std::string_view name, Size piece) const {
  return spec.parameter(name).in(parameters, piece);
}

View<float> LayerPass::gradient(std::string_view name, Size piece) const {
  return spec.parameter(name).in(gradients, piece);
}

float* LayerPass::allocate(Size floats, float fill) {
  return floats == 0 ? nullptr : buffers.emplace_back(Buffer::shape_type{floats}, fill).data();
}

float* LayerPass::scratch(std::string_view name, Size floats) {
  float*& own = scratches[name];
  return own != nullptr ? own : own = allocate(floats);
}

Tensor& LayerPass::tensor(std::string_view name, Size pieces) {
  if (!tensors.contains(name)) {
    const Grid grid{.lanes = input.grid.lanes, .units = spec.units, .rows = input.grid.rows};
    float* ones = allocate(grid.stride() + pieces * grid.size(), 1);
    tensors[name] = {grid, pieces, ones + grid.stride(), allocate(gradients != nullptr ? pieces * grid.size() : 0)};
  }
  return tensors[name];
}

Pass::Pass(const Network& network, const float* parameters, float* gradient, Size rows, Lanes lanes, Mode mode,
           std::span<const UnitAddress> silenced, bool for_pictures)
    : work_(work_per_row(network) * static_cast<Work>(padded(rows))) {
  const Grid grid{.lanes = lanes, .units = network.layers().front().inputs, .rows = rows};
  features_ = Buffer(Buffer::shape_type{grid.stride() + (for_pictures ? 0 : grid.size())}, 1.0F);
  input_tensor_ = {.grid = grid, .values = features_.data() + grid.stride()};
  if (for_pictures) input_tensor_.nonzeros = &nonzeros_.emplace(network.layers().front().parameter("w").stride);
  inputs_ = {.grid = grid, .size = grid.size(), .value = input_tensor_.values};

  struct Call {
    const Operation* operation;
    LayerPass* layer;
    Tensor *in, *out;
  };
  std::vector<Call> calls;
  Tensor* last = &input_tensor_;
  layers_.reserve(network.layers().size());
  for (const Layer& spec : network.layers()) {
    LayerPass& layer = layers_.emplace_back(spec, mode, step, *last, parameters, gradient);
    for (const Operation* operation : spec.operations)
      last = calls.emplace_back(operation, &layer, last, &operation->forward(forward_, layer, *last)).out;
    layer.output = last;
    for (const UnitAddress& off : silenced) {
      if (off.layer + 1 == layers_.size()) silence(forward_, last->value(), off.unit);
    }
  }
  for (const Call& call : std::views::reverse(calls)) {
    Program& program = &call == &calls.back() ? output_backward_ : backward_;
    if (gradient != nullptr && call.out != call.in) call.operation->backward(program, *call.layer, *call.in, *call.out);
  }

  output_ = &layers_.back().signals;
  output_activation_ = network.layers().back().activation;
  targets_ = mask_ = zeros(output().size);
  output().grid.each_cell([&](auto cell) { store(&mask_[cell.at], keep_if(output().grid.holds(cell), Vec(1.0F))); });
}

const Tensor* Pass::tensor(Size index, std::string_view name) const {
  const auto found = layers_[index].tensors.find(name);
  return found != layers_[index].tensors.end() ? &found->second : nullptr;
}

void Pass::weigh(std::span<const float> class_weights) const {
  const Grid& grid = output().grid;
  for (Size row = 0; row < grid.rows; ++row) {
    // A row's class is that of the output whose target is 1. A single output stands for class 1.
    Size label = 0;
    for (Size unit = 0; unit < grid.units; ++unit) {
      if (targets_[grid.at(unit, row)] == 1) label = grid.units == 1 ? 1 : unit;
    }
    for (Size unit = 0; unit < grid.units; ++unit) mask_[grid.at(unit, row)] = class_weights[label];
  }
}

/// Copies the rows that row_at(0…) points to, which have that many features before their targets. Spare lanes repeat
/// the last row.
template <class RowAt>
inline void Pass::gather(RowAt row_at, Size features) {
  const Size count = rows();
  const Size outputs = output().grid.units;
  if (lanes() == Lanes::units) {
    Size row = 0;
    do {
      const float* from = row_at(row);
      if (features > 0) copy_vectors(from, features, inputs_.value + row * padded(features));
      copy_vectors(from + padded(features), outputs, targets_.data() + row * padded(outputs));
    } while (++row < count);
    return;
  }
  for (Size row = 0; row < count; row += kLanes) {
    std::array<const float*, kLanes> from{};
    for (Size lane = 0; lane < kLanes; ++lane) from[lane] = row_at(std::min(row + lane, count - 1));
    transpose_columns(from, 0, features, inputs_.value + row, padded(count));
    transpose_columns(from, padded(features), outputs, targets_.data() + row, padded(count));
  }
}

void Pass::load_pictures(const Rows& data, std::span<const std::uint32_t> order) {
  if (!nonzeros_) {
    load(data.floats(order), 0);
    return;
  }
  pictures_.clear();
  for (const std::uint32_t row : order) pictures_.push_back(data.pictures[row]);
  nonzeros_->gather(pictures_, data.pixels, data.levels.data());
  gather([&](Size row) { return &data.numbers(order[row], 0); }, 0);
}

void Pass::load(const Rows& data, const std::uint32_t* order) {
  if (data.are_pictures()) [[unlikely]] {
    load_pictures(data, {order, rows()});
    return;
  }
  const Matrix& numbers = data.numbers;
  gather([first = numbers.data(), stride = numbers.shape()[1], order](Size row) { return first + order[row] * stride; },
         inputs_.grid.units);
}

void Pass::load(const Rows& data, Size first) {
  if (!data.are_pictures()) {
    load(data.numbers, first);
    return;
  }
  std::vector<std::uint32_t> order(rows());
  std::iota(order.begin(), order.end(), first);
  load_pictures(data, order);
}

void Pass::load(const Matrix& data, Size first) {
  gather([start = &data(first, 0), stride = data.shape()[1]](Size row) { return start + row * stride; },
         inputs_.grid.units);
}

bool skips_blank_pixels(const Network& network, const Rows& rows) {
  const Layer& first = network.layers().front();
  return rows.are_pictures() && first.sums().takes_nonzeros && !first.residual;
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
  // A norm's root and division, and the shuffles that end its sums, for each group that it standardizes.
  constexpr double kPerGroup = 100;
  const auto row_vectors = static_cast<double>(vectors_for(rows));
  const auto row_count = static_cast<double>(rows);
  double with_rows = 0;
  double with_units = 0;
  for (const Layer& layer : network.layers()) {
    const auto units = static_cast<double>(layer.units);
    const auto unit_vectors = static_cast<double>(vectors_for(layer.units));
    const auto inputs = static_cast<double>(layer.inputs * layer.pieces());
    const bool passes_error_on = &layer != network.layers().data();
    const double per_vector = 2 * (passes_error_on ? 3 : 2) * (inputs + 1) + kPerActivation;
    with_rows += units * (row_vectors * per_vector + kPerDot * (inputs + 1));
    with_units += row_count * (unit_vectors * per_vector + (passes_error_on ? kPerDot * inputs : 0));
    if (layer.norm == Norm::none) continue;
    with_rows += kPerGroup * (layer.norm == Norm::batch ? units : row_vectors);
    with_units += kPerGroup * (layer.norm == Norm::batch ? unit_vectors : row_count);
  }
  return with_units < with_rows ? Lanes::units : Lanes::rows;
}

Pass& Inference::pass_for(Size rows_left, bool for_pictures) {
  const Size rows = std::min(kBlockRows, rows_left);
  for (const auto& pass : passes_) {
    if (pass->rows() == rows && pass->is_for_pictures() == for_pictures) return *pass;
  }
  return *passes_.emplace_back(std::make_unique<Pass>(*network_, parameters_, nullptr, rows, Lanes::rows, Mode::scoring,
                                                      silenced_, for_pictures));
}

const Pass& Inference::block_at(const Rows& data, Size first) {
  Pass& pass = pass_for(data.count() - first, skips_blank_pixels(*network_, data));
  pass.load(data, first);
  pass.forward();
  return pass;
}

const Pass& Inference::block_at(const Matrix& data, Size first) {
  Pass& pass = pass_for(data.shape(0) - first, false);
  pass.load(data, first);
  pass.forward();
  return pass;
}

}  // namespace mlp
