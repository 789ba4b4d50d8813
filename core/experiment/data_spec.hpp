#pragma once

#include "data/data_spec.hpp"
#include "data/features.hpp"
#include "experiment/field.hpp"

namespace mlp {

DataSpec read_data(const Field& field);
Json to_json(const DataSpec& data);
Json to_json(const DataNames& names);

/// Every column by default.
std::vector<Feature> read_features(const Field& field, Size inputs);

}  // namespace mlp
