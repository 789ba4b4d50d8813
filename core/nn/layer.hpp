#pragma once

#include <map>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "math/product.hpp"
#include "math/tensor.hpp"
#include "nn/activations/activation.hpp"

namespace mlp {

struct Operation;

enum class Norm : std::uint8_t { none, batch, layer };

/// A layer as an experiment states it.
struct LayerSpec {
  const Activation* activation;
  Size inputs, units;
  double option = activation->option ? activation->option->fallback : 0;
  bool bias = takes_bias();
  /// Where each unit's learned parameters start, if not at the activation's usual values.
  std::array<std::optional<double>, kMostLearned> learned_start;
  /// Keeps `activation` alive, if it is the layer's own and not the registry's.
  std::shared_ptr<const Activation> own_activation;
  /// A hidden layer gives dropout(f(norm(W a + b))), plus `a` if it is residual.
  Norm norm = Norm::none;
  double dropout = 0;
  bool residual = false;

  /// How many weighted sums each unit has: several for maxout, and otherwise one.
  [[nodiscard]] Size pieces() const;
  [[nodiscard]] double start_of_learned(Size index) const {
    return learned_start[index].value_or(activation->learned[index].initial);
  }
  /// The operation that gives the activation its z.
  [[nodiscard]] const Operation& sums() const;
  [[nodiscard]] bool takes_bias() const;
  /// How many numbers it learns. A double, because the layers of a refused experiment can overflow any Size.
  [[nodiscard]] double parameter_count() const;
};

/// A named tensor that an operation learns: a number for each unit, piece and input.
struct Parameter {
  /// Weights are drawn by the initializer, and only they are penalized. Any other parameter has a single input.
  /// A statistic is measured in training and has no gradient.
  enum class Role : std::uint8_t { weights, bias, other, statistic };
  struct Extent {
    double smallest, largest;
  };

  std::string_view name;
  Role role = Role::other;
  Size units, pieces = 1, inputs = 1;
  /// Where it starts, unless the initializer draws it.
  double start = 0;
  /// The lowest value that it can have.
  double least = -limits::kNumber;
  /// Where the network has put it, in floats: its first number, and the distances between inputs and between pieces.
  Size offset = 0, stride = 0, piece_stride = 0;
  /// What a formula calls it, if one does. Weights keep such parameters apart, under `learned`.
  std::string_view typed_name;

  /// Its place in a layer's weights: "w", "slope" or "learned.a".
  [[nodiscard]] std::string path() const { return typed_name.empty() ? text({name}) : text({"learned.", typed_name}); }
  /// The place of one number in the network's parameters, in their gradient and in an optimizer's moments.
  [[nodiscard]] Size at(Size unit, Size input = 0, Size piece = 0) const {
    return offset + piece * piece_stride + input * stride + unit;
  }
  /// One piece, as a [unit, input] matrix in the network's parameters or their gradient.
  template <class Float>
  [[nodiscard]] View<Float> in(Float* buffer, Size piece = 0) const {
    return {buffer + at(0, 0, piece), units, inputs, stride, false};
  }
  /// The sizes of its numbers in the network's parameters, without their signs.
  [[nodiscard]] Extent extent(const float* buffer) const;
};

/// What all of a layer's operations declare, in order, before any network has placed it.
std::vector<Parameter> parameters_of(const LayerSpec& layer);

/// A layer of a network: its operations in the order of the forward pass, and their parameters.
struct Layer : LayerSpec {
  /// Its place in the network, from 0.
  Size number;
  std::vector<const Operation*> operations;
  std::vector<Parameter> parameters;

  [[nodiscard]] const Parameter& parameter(std::string_view name) const { return named(std::span(parameters), name); }
};

/// One layer's parameters by name, as users write them: [unit · pieces + piece, input].
using LayerWeights = std::map<std::string_view, Table>;
/// A layer each, the output last.
using Weights = std::vector<LayerWeights>;

/// A parameter's table, with every number at its `start`.
Table starting_table(const Parameter& parameter);

}  // namespace mlp
