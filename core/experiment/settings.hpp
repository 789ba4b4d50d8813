#pragma once

#include "experiment/field.hpp"
#include "training/experiment.hpp"

namespace mlp {

/// The keys that may change in the middle of a run.
inline constexpr std::array<std::string_view, 9> kMidRunKeys{"optimizer", "batchSize", "l1",   "l2",  "goal",
                                                             "weights",   "schedule",  "clip", "stop"};

/// Whether this data has the rows and classes that the goal is measured on.
bool suits(const Goal& goal, const DataSpec& data);

/// Takes out of a change what the experiment's data or layers would refuse.
void keep_what_suits(Change& change, const Experiment& experiment);

Goal read_goal(const Field& field, const DataSpec& data);
/// The experiment must have its data and layers.
Settings read_settings(const Field& field, const Experiment& experiment);
/// It leaves out a schedule, clipping and a stop that are off.
Json to_json(const Settings& settings);
Json to_json(const Goal& goal);

/// Neither of these has the change's epoch.
Change read_change(const Field& field, const Experiment& experiment);
Json to_json(const Change& change, std::span<const LayerSpec> layers);

}  // namespace mlp
