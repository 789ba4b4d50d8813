#include "nn/network.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

/// Calls visit(a number in the parameter's table, its place in the buffer) for each of them.
template <class Numbers, class Visit>
void each_number(const Parameter& parameter, Numbers& table, Visit visit) {
  for (Size row = 0; row < parameter.units * parameter.pieces; ++row) {
    const Size first = parameter.at(row / parameter.pieces, 0, row % parameter.pieces);
    for (Size input = 0; input < parameter.inputs; ++input) visit(table(row, input), first + input * parameter.stride);
  }
}

/// Values below this leave room for the sums that the loss takes of them.
constexpr double kCeiling = 1e36;

/// A bound of at least 1 on what a layer hands on, from bounds on its z and on its input. `range_of` gives the range of
/// one of the activation's learned parameters.
template <class RangeOf>
double largest_output(const Layer& layer, double sum, double input, RangeOf range_of) {
  std::array<Interval, 1 + kMostLearned> ranges{Interval{-sum, sum}};
  // A built-in activation multiplies a sum of at least 1 by at most 2 or its option, and by its learned parameters.
  double value = std::max(2.0, std::abs(layer.option)) * std::max(1.0, sum);
  Size variable = 0;
  for (const LearnedParameter& learned : layer.activation->learned) {
    const auto [low, high] = ranges[++variable] = range_of(layer.parameter(learned.name));
    value *= std::max({1.0, -low, high});
  }
  if (layer.activation->typed != nullptr) value = std::max(1.0, layer.activation->typed->largest(ranges));
  return value + (layer.residual ? input : 0);
}

}  // namespace

Parameter::Extent Parameter::extent(const float* buffer) const {
  float smallest = limits::kNumber, largest = 0;
  for (Size line = 0; line < pieces * inputs; ++line) {
    for (const float number : std::span(buffer + at(0, line % inputs, line / inputs), units)) {
      smallest = std::min(smallest, std::abs(number));
      largest = std::max(largest, std::abs(number));
    }
  }
  return {smallest, largest};
}

Network::Network(std::span<const LayerSpec> specs) {
  for (const LayerSpec& spec : specs) {
    Layer& layer = layers_.emplace_back(spec, layers_.size());
    for (const Operation& operation : operations()) {
      if (!operation.is_in(spec)) continue;
      std::vector<Parameter> own = operation.parameters(spec);
      if (!own.empty()) place(own);
      layer.operations.push_back(&operation);
      std::ranges::copy(own, std::back_inserter(layer.parameters));
      differs_by_mode_ = differs_by_mode_ || operation.differs_by_mode;
      needs_whole_batch_ = needs_whole_batch_ || operation.needs_whole_batch;
    }
  }
  size_ = (size_ + kParameterBlock - 1) / kParameterBlock * kParameterBlock;
}

/// Puts one operation's parameters at the end of the buffer, piece by piece, as a line of units for each input.
/// They go in reverse order, so that a bias lies just before its weights.
void Network::place(std::span<Parameter> parameters) {
  const Parameter& first = parameters.front();
  // Many lines whose length is a multiple of this would all fall into the same few sets of the cache.
  constexpr Size kConflictingStride = 128;
  const bool conflicts = first.role == Parameter::Role::weights && padded(first.units) % kConflictingStride == 0;
  const Size stride = padded(first.units) + (conflicts ? kLanes : 0);
  Size piece_stride = 0;
  for (Parameter& parameter : std::views::reverse(parameters)) {
    parameter.offset = size_ + piece_stride;
    parameter.stride = stride;
    piece_stride += parameter.inputs * stride;
  }
  for (Parameter& parameter : parameters) {
    parameter.piece_stride = piece_stride;
    for (Size piece = 0; parameter.role == Parameter::Role::weights && piece < parameter.pieces; ++piece)
      weight_ranges_.push_back({parameter.at(0, 0, piece), parameter.at(0, parameter.inputs, piece)});
  }
  size_ += first.pieces * piece_stride;
}

Buffer Network::pack(const Weights& weights) const {
  Buffer buffer = zeros(size_);
  for (Size index = 0; index < layers_.size(); ++index) {
    for (const Parameter& parameter : layers_[index].parameters) {
      each_number(parameter, weights[index].at(parameter.name),
                  [&](double value, Size at) { buffer[at] = static_cast<float>(value); });
    }
  }
  return buffer;
}

Weights Network::unpack(const Buffer& parameters) const {
  Weights weights(layers_.size());
  for (Size index = 0; index < layers_.size(); ++index) {
    for (const Parameter& parameter : layers_[index].parameters) {
      Table& table = weights[index][parameter.name] = starting_table(parameter);
      // Adding zero turns −0, which JSON cannot hold, into 0.
      each_number(parameter, table, [&](double& value, Size at) { value = parameters[at] + 0.0; });
    }
  }
  return weights;
}

float Network::safe_parameter_size(float largest_input) const {
  const auto is_safe = [&](double size) {
    double value = std::max(largest_input, 1.0F);
    for (const Layer& layer : layers_) {
      double sum = static_cast<double>(layer.inputs + 1) * size * value;
      if (layer.norm != Norm::none) {
        // A norm subtracts a mean, divides by at least √ε or adds up all its sums, and then has a gain and a shift.
        constexpr double kOverLeastDeviation = 317;
        sum *= 3 * size * std::max(kOverLeastDeviation, static_cast<double>(layer.units * layer.pieces()));
      }
      if (!(sum < kCeiling)) return false;
      value = largest_output(layer, sum, value, [&](const Parameter&) { return Interval{-size, size}; });
    }
    return value < kCeiling;
  };
  // The bound needs a size of at least 1. From there the largest safe one is found by bisecting its logarithm.
  if (!is_safe(1)) return -1;
  double safe = 1;
  for (const double factor : {65536.0, 256.0, 16.0, 4.0, 2.0, 1.4, 1.2}) {
    if (is_safe(safe * factor)) safe *= factor;
  }
  return static_cast<float>(safe);
}

bool Network::may_overflow(const Buffer& parameters, float largest_input) const {
  double value = std::max(largest_input, 1.0F);
  for (const Layer& layer : layers_) {
    const auto largest = [&](std::string_view name) { return layer.parameter(name).extent(parameters.data()).largest; };
    double sum = static_cast<double>(layer.inputs) * largest("w") * value + (layer.bias ? largest("b") : 0);
    for (const Operation* operation : layer.operations) {
      // A norm adds up the sums, so they need room themselves.
      if (!(sum * static_cast<double>(layer.units * layer.pieces()) < kCeiling)) return true;
      if (operation->bound != nullptr) sum = operation->bound(layer, parameters.data(), sum);
    }
    value = largest_output(layer, sum, value, [&](const Parameter& learned) {
      const auto [low, high] = std::ranges::minmax(std::span(parameters.data() + learned.offset, learned.units));
      return Interval{low, high};
    });
  }
  return !(value < kCeiling);
}

}  // namespace mlp
