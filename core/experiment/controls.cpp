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
};

/// A group comes before what is in it.
const std::vector<Control>& controls() {
  static const std::vector<Control> kAll = [] {
    struct Row {
      const char *name, *label, *parent;
      bool is_setting = true;
    };
    static constexpr std::array kRows{
        Row{"data", "Data", ""},
        Row{"dataset", "Data set", "data"},
        Row{"ownData", "Drawing and tables", "data"},
        Row{"noise", "Noise", "data"},
        Row{"count", "Points", "data"},
        Row{"testFraction", "Test share", "data"},
        Row{"features", "Features", "data"},
        Row{"network", "Network", ""},
        Row{"diagram", "Diagram", "network", false},
        Row{"layers", "Hidden layers", "network"},
        Row{"units", "Units", "network"},
        Row{"activation", "Activations", "network"},
        Row{"bias", "Biases on or off", "network"},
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
        Row{"init", "Starting weights", "training"},
        Row{"shuffle", "Shuffle", "training"},
        Row{"standardize", "Standardize", "training"},
        Row{"toolbar", "Toolbar", "", false},
        Row{"play", "Play", "toolbar", false},
        Row{"step", "Step", "toolbar", false},
        Row{"reset", "Reset", "toolbar", false},
        Row{"seed", "Seed", "toolbar"},
        Row{"speed", "Speed and Turbo", "toolbar", false},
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
        Row{"theme", "Theme switch", "header", false},
    };
    std::vector<Control> all;
    all.reserve(kRows.size() + limits::kHiddenLayers);
    for (const Row& row : kRows) all.push_back({row.name, row.label, row.parent, row.is_setting});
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

void note(ControlNames& names, const std::string& name, bool differs) {
  if (differs && !has_control(names, name)) names.push_back(name);
}

// What one change forces back to its default is no choice of the user's, but any other value there is.

void note_data(ControlNames& names, const DataSpec& from, const DataSpec& to) {
  const bool same_kind = from.generator == to.generator;
  if (to.table) {
    note(names, "ownData",
         !same_kind || from.classes != to.classes || from.table->targets != to.table->targets ||
             from.scales != to.scales || from.split != to.split ||
             !std::ranges::equal(from.table->inputs.storage(), to.table->inputs.storage()));
    if (!same_kind) return;
  } else {
    note(names, "dataset", !same_kind);
  }
  const bool keeps_sliders = same_kind || (!from.table && from.generator->fixed_rows == 0);
  const DataSpec like = keeps_sliders ? from : read_data(Field());
  note(names, "standardize", like.standardize != to.standardize);
  if (!to.table && to.generator->fixed_rows > 0) return;
  note(names, "noise", like.noise != to.noise);
  note(names, "count", !to.table && like.count != to.count);
  note(names, "testFraction", like.test_fraction != to.test_fraction);
}

void note_ends(ControlNames& names, const Experiment& from, const Experiment& to) {
  const auto features = from.data.inputs == to.data.inputs ? from.features : read_features(Field(), to.data.inputs);
  note(names, "features", !std::ranges::equal(features, to.features, {}, &Feature::name, &Feature::name));

  const bool same_task = from.data.classes == to.data.classes;
  const std::string_view output = same_task ? from.output().activation->name : default_output(to.data.classes);
  note(names, "output", to.output().activation->name != output);
  note(names, "bias", to.output().bias != (from.output().bias || !same_task));
  const bool keeps_loss = same_task && (!from.loss->needs_probabilities || to.gives_probabilities());
  note(names, "loss", to.loss->name != (keeps_loss ? from.loss->name : to.default_loss()));
}

void note_hidden_layers(ControlNames& names, const Experiment& from, const Experiment& to) {
  note(names, "layers", from.layers.size() != to.layers.size());
  for (Size index = 0; index < to.hidden().size(); ++index) {
    const LayerSpec& layer = to.layers[index];
    // A layer that is added starts as a copy of the last one.
    const LayerSpec like =
        from.hidden().empty() ? read_hidden_layer(Field(), 1) : from.layers[std::min(index, from.hidden().size() - 1)];
    note(names, text({"units", index + 1}), layer.units != like.units);
    note(names, "activation", layer.activation != like.activation || layer.option != like.option);
    note(names, "bias",
         !layer.activation->measures_distance && layer.bias != (like.bias || like.activation->measures_distance));
  }
}

}  // namespace

bool has_control(const ControlNames& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

Json describe_controls() {
  return list_of(controls(), [](const Control& control) {
    return object({{"name", control.name},
                   {"label", control.label},
                   {"parent", control.parent.empty() ? Json() : Json(control.parent)},
                   {"isSetting", control.is_setting}});
  });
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

ControlNames read_controls(const Field& list) {
  ControlNames given;
  for (const Field& item : list.items()) note(given, item.entry(std::span(controls())).name, true);
  ControlNames names;
  for (const Control& control : controls()) {
    note(names, control.name, has_control(given, control.name) || has_control(names, control.parent));
  }
  // From the inside out, so that a filled group can fill the one around it.
  for (const Control& group : std::views::reverse(controls())) {
    note(names, group.name, is_group(group) && is_filled(group.name, names));
  }
  return names;
}

ControlNames differences(const Settings& from, const Settings& to) {
  ControlNames names;
  note(names, "optimizer", from.optimizer != to.optimizer);
  note(names, "learningRate", from.learning_rate != to.learning_rate);
  note(names, "batchSize", from.batch_size != to.batch_size);
  note(names, "goal", from.goal.levels != to.goal.levels);
  note(names, "l1", from.l1 != to.l1);
  note(names, "l2", from.l2 != to.l2);
  return names;
}

ControlNames differences(const Experiment& from, const Experiment& to) {
  ControlNames names = differences(from.settings, to.settings);
  note_data(names, from.data, to.data);
  note_ends(names, from, to);
  note_hidden_layers(names, from, to);
  note(names, "seed", from.seed != to.seed);
  note(names, "init", to_json(from.init) != to_json(to.init));
  note(names, "shuffle", from.shuffle != to.shuffle);
  note(names, "weights",
       to.weights && (!from.weights || to_json(*from.weights, from.layers) != to_json(*to.weights, to.layers)));
  return names;
}

}  // namespace mlp
