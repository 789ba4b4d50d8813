#pragma once

// The names of the page's panels and controls, as `hide`, `lock` and challenges use them.

#include "experiment/field.hpp"

namespace mlp {

using ControlNames = std::vector<std::string>;

/// A panel or control of the page, as `hide` and `lock` name it.
struct ControlEntry {
  std::string name, label;
  std::optional<std::string_view> parent;
  /// Whether it decides something of the experiment, and so can be locked.
  bool is_setting;
};

std::vector<ControlEntry> describe_controls();
bool has_control(const ControlNames& names, std::string_view name);
/// Adds it unless it is there already.
void add_control(ControlNames& names, std::string_view name);

/// The controls that decide something of the experiment, and are not groups.
ControlNames single_settings();

/// Their labels as a list in words.
std::string control_labels(const ControlNames& names);

/// The controls that a list names, with those inside them, and any group that they fill.
ControlNames read_controls(const Field& list);

/// The same for `hide` and `lock`. A list that names no advanced setting, such as dropout, takes in each of them with
/// the basic one that it is set beside: whoever locks the activations does not mean to leave dropout open.
ControlNames read_fixed_controls(const Field& list);

}  // namespace mlp
