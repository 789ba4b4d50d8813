#include "nn/layer.hpp"

#include <algorithm>

#include "nn/operations/operation.hpp"

namespace mlp {

Size LayerSpec::pieces() const {
  const auto& own = activation->option;
  return own && own->kind == ActivationOption::Kind::pieces ? static_cast<Size>(option) : 1;
}

const Operation& LayerSpec::sums() const { return named(operations(), activation->sums); }

bool LayerSpec::takes_bias() const { return sums().takes_bias; }

double LayerSpec::parameter_count() const {
  double count = 0;
  for (const Parameter& own : parameters_of(*this)) {
    if (own.role != Parameter::Role::statistic)
      count += static_cast<double>(own.units * own.pieces) * static_cast<double>(own.inputs);
  }
  return count;
}

std::vector<Parameter> parameters_of(const LayerSpec& layer) {
  std::vector<Parameter> all;
  for (const Operation& operation : operations()) {
    if (operation.is_in(layer)) std::ranges::copy(operation.parameters(layer), std::back_inserter(all));
  }
  return all;
}

Table starting_table(const Parameter& parameter) {
  return Table(Table::shape_type{parameter.units * parameter.pieces, parameter.inputs}, parameter.start);
}

}  // namespace mlp
