#include "experiment/controls.hpp"

#include <algorithm>
#include <ranges>

namespace mlp {
namespace {

struct Control {
  std::string name, label;
  std::string_view parent;
  /// Whether it decides something of the experiment, so that locking it means something.
  bool is_setting;
  /// For an advanced setting, the basic one that it is set beside.
  std::string_view beside;
};

/// A group comes before what is in it.
const std::vector<Control>& controls() {
  static const std::vector<Control> kAll = [] {
    struct Row {
      const char *name, *label, *parent;
      bool is_setting = true;
      const char* beside = "";
    };
    static constexpr std::array kRows{
        Row{"data", "Data", ""},
        Row{"dataset", "Data set", "data"},
        Row{"ownData", "Drawing and tables", "data"},
        Row{"noise", "Noise", "data"},
        Row{"count", "Points", "data"},
        Row{"testFraction", "Test share", "data"},
        Row{"validationFraction", "Validation share", "data", true, "testFraction"},
        Row{"labelNoise", "Label noise", "data", true, "noise"},
        Row{"features", "Features", "data"},
        Row{"network", "Network", ""},
        Row{"diagram", "Diagram", "network", false},
        Row{"layers", "Hidden layers", "network"},
        Row{"units", "Units", "network"},
        Row{"activation", "Activations", "network"},
        Row{"bias", "Biases on or off", "network"},
        Row{"norm", "Normalization", "network", true, "activation"},
        Row{"dropout", "Dropout", "network", true, "activation"},
        Row{"residual", "Skip connections", "network", true, "activation"},
        Row{"output", "Output", "network"},
        Row{"weights", "Weights by hand", "network"},
        Row{"inspect", "Inspection tools", "network", false},
        Row{"training", "Training", ""},
        Row{"optimizer", "Optimizer", "training"},
        Row{"learningRate", "Learning rate", "training"},
        Row{"batchSize", "Batch size", "training"},
        Row{"goal", "Goal", "training"},
        Row{"l1", "L1 penalty", "training"},
        Row{"l2", "L2 penalty", "training"},
        Row{"loss", "Loss", "training"},
        Row{"init", "Initialization", "training"},
        Row{"shuffle", "Shuffle", "training"},
        Row{"standardize", "Standardize", "training"},
        Row{"optimizerOptions", "Momentum, betas and weight decay", "training", true, "optimizer"},
        Row{"schedule", "Schedule", "training", true, "learningRate"},
        Row{"clip", "Gradient clipping", "training", true, "optimizer"},
        Row{"classWeights", "Class weights", "training", true, "loss"},
        Row{"stop", "Stopping", "training", true, "optimizer"},
        Row{"toolbar", "Toolbar", "", false},
        Row{"play", "Play", "toolbar", false},
        Row{"step", "Step", "toolbar", false},
        Row{"reset", "Reset", "toolbar", false},
        Row{"seed", "Seed", "toolbar"},
        Row{"speed", "Speed", "toolbar", false},
        Row{"readout", "Epoch and score", "toolbar", false},
        Row{"result", "Result", "", false},
        Row{"plot", "Decision plot", "result", false},
        Row{"showTest", "Test points switch", "result", false},
        Row{"curves", "Curves and timeline", "result", false},
        Row{"status", "Status", "", false},
        Row{"trend", "What is happening", "status", false},
        Row{"diagnosis", "Diagnosis and remedies", "status", false},
        Row{"comparePlan", "Choice of what to compare", "", false},
        Row{"header", "Header", "", false},
        Row{"views", "Other views", "header", false},
        Row{"share", "Share", "header", false},
        Row{"export", "Export", "header", false},
        Row{"present", "Present", "header", false},
        Row{"theme", "Theme switch", "header", false},
    };
    std::vector<Control> all;
    all.reserve(kRows.size() + limits::kHiddenLayers);
    for (const Row& row : kRows) all.push_back({row.name, row.label, row.parent, row.is_setting, row.beside});
    for (Size layer = 1; layer <= limits::kHiddenLayers; ++layer) {
      all.push_back({text({"units", layer}), text({"Units of layer ", layer}), "units", true});
    }
    return all;
  }();
  return kAll;
}

bool is_group(const Control& group) {
  return std::ranges::any_of(controls(), [&](const Control& control) { return control.parent == group.name; });
}

/// Whether every control in a group is among the names.
bool is_filled(std::string_view group, const ControlNames& names) {
  return std::ranges::all_of(
      controls(), [&](const Control& control) { return control.parent != group || has_control(names, control.name); });
}

ControlNames read_names(const Field& list) {
  ControlNames given;
  for (const Field& item : list.items()) add_control(given, item.entry(std::span(controls())).name);
  return given;
}

ControlNames with_groups(const ControlNames& given) {
  ControlNames names;
  for (const Control& control : controls()) {
    if (has_control(given, control.name) || has_control(names, control.parent)) add_control(names, control.name);
  }
  // From the inside out, so that a filled group can fill the one around it.
  for (const Control& group : std::views::reverse(controls())) {
    if (is_group(group) && is_filled(group.name, names)) add_control(names, group.name);
  }
  return names;
}

}  // namespace

bool has_control(const ControlNames& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

void add_control(ControlNames& names, std::string_view name) {
  if (!has_control(names, name)) names.emplace_back(name);
}

std::vector<ControlEntry> describe_controls() {
  std::vector<ControlEntry> entries;
  for (const auto& [name, label, parent, is_setting, beside] : controls())
    entries.push_back({name, label, parent.empty() ? std::nullopt : std::optional(parent), is_setting});
  return entries;
}

ControlNames single_settings() {
  ControlNames names;
  for (const Control& control : controls()) {
    if (control.is_setting && !is_group(control)) names.push_back(control.name);
  }
  return names;
}

std::string control_labels(const ControlNames& names) {
  const bool all_units = is_filled("units", names);
  std::string list;
  for (const Control& control : controls()) {
    const bool is_listed = control.name == "units" ? all_units : has_control(names, control.name);
    if (is_listed && !(all_units && control.parent == "units")) list += text({list.empty() ? "" : ", ", control.label});
  }
  return list;
}

ControlNames read_controls(const Field& list) { return with_groups(read_names(list)); }

ControlNames read_fixed_controls(const Field& list) {
  ControlNames given = read_names(list);
  const auto is_named = [&](const Control& control) {
    return !control.beside.empty() && has_control(given, control.name);
  };
  if (std::ranges::any_of(controls(), is_named)) return with_groups(given);
  for (const Control& control : controls()) {
    if (has_control(given, control.beside)) given.push_back(control.name);
  }
  return with_groups(given);
}

}  // namespace mlp
