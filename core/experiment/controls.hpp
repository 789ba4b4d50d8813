#pragma once

// The names of the page's panels and controls, as `hide`, `lock` and challenges use them.

#include "experiment/field.hpp"

namespace mlp {

using ControlNames = std::vector<std::string>;

Json describe_controls();
bool has_control(const ControlNames& names, std::string_view name);
/// Adds it unless it is there already.
void add_control(ControlNames& names, std::string_view name);

/// The controls that decide something of the experiment, and are not groups.
ControlNames single_settings();

/// Their labels as a list in words.
std::string control_labels(const ControlNames& names);

/// The controls that a list names, with those inside them, and any group that they fill.
ControlNames read_controls(const Field& list);

}  // namespace mlp
