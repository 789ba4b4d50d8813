#pragma once

#include "experiment/controls.hpp"
#include "experiment/setting.hpp"

namespace mlp {

using AsideJson = Json;
using MidRunJson = Json;
/// A top-level key of an experiment.
using ExperimentKey = std::string;

/// What became of a change.
struct Revision {
  Experiment experiment;
  /// The choices that the experiment has no place for just now, by name. The next change is given them back.
  AsideJson aside;
  /// The top-level keys that differ from before.
  std::vector<ExperimentKey> changed;
  /// The controls whose chosen value the change forced aside.
  ControlNames displaced;
  /// The fixed controls that it tried to change, and that kept their value.
  ControlNames overruled;
  /// The new values of the changed keys, if a run can take them all in mid-run. Otherwise null.
  MidRunJson mid_run;
};

/// All that has been chosen for an experiment, including what does not apply just now: the noise while the data is
/// the XOR table, or the activation while there is no hidden layer. Such a choice returns as soon as it applies again.
/// The `fixed` controls are those that a teacher has locked or hidden, and nothing changes their choices.
class Choices {
 public:
  explicit Choices(Experiment base, ControlNames fixed = {}, const Field& aside = {});

  /// Makes a change, whose top-level keys replace the base's. A setting that it does not state stays as chosen.
  /// Weights stay only with the network, data and split that they were made for. A fault in the change is refused.
  Revision revise(const Field& change) &&;

  /// Takes a whole experiment, and puts the teacher's values back in it.
  Revision hold(const Field& wanted) &&;

 private:
  [[nodiscard]] bool is_fixed(std::string_view control) const { return has_control(fixed_, control); }
  [[nodiscard]] std::string name_of(const Setting& setting, const DataSpec& data) const;
  [[nodiscard]] std::string name_of_weights(const Experiment& experiment) const;
  [[nodiscard]] bool knows_weights() const;
  [[nodiscard]] std::optional<Weights> weights_for(const Experiment& experiment) const;
  [[nodiscard]] Json chosen(const std::string& name) const;
  [[nodiscard]] Json implied(const Setting& setting, const Experiment& experiment, const Json& json) const;
  [[nodiscard]] bool keeps_source(const DataSpec& data) const;
  Size recall_network_for(const DataSpec& data);
  void set_network_aside(Revision& revision) const;
  Json hold_fixed(const Experiment& wanted, const Json& stated, ControlNames& overruled) const;
  void remember(const Experiment& result, const Json& json, const Json& stated);
  Revision conclude(const Experiment& wanted, const Json& stated);

  Experiment base_;
  Json base_json_;
  ControlNames fixed_;
  /// Each choice under its setting's name.
  Json chosen_ = Json::object();
};

/// What `Choices` needs as `aside` for the first hidden layer that is added to have this activation.
Json aside_for_first_layer(const Json& activation);

}  // namespace mlp
