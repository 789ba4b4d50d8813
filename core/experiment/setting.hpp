#pragma once

// Where in an experiment's JSON each control keeps its value, and for which data that value holds.

#include "experiment/experiment.hpp"

namespace mlp {

/// One value that a control decides: experiment[key], experiment[key][member], or a member of a hidden layer.
struct Setting {
  std::string control;
  const char* key;
  const char* member = nullptr;
  /// Counted from 1, and 0 for what is not part of a hidden layer.
  Size layer = 0;
  /// What its key's absence means, for a setting that an experiment leaves out while it is off. Otherwise null.
  Json unstated;

  /// Its value, or null if the experiment does not state one. A layer's activation comes with its options, and
  /// a data set with its formula.
  [[nodiscard]] Json get(const Json& experiment) const;
  /// A null value takes it out, which leaves the default. A layer that is not there is not added.
  void set(Json& experiment, const Json& value) const;
  /// The path that a refusal of its value starts with.
  [[nodiscard]] std::string path() const;

  /// The name under which a choice of it is remembered, such as "features:2" for data with two inputs, since a choice
  /// that suits one kind of data can be a poor one for another. Empty if this data has no use for the setting.
  [[nodiscard]] std::string name_for(const DataSpec& data, bool is_fixed) const;
  /// Whether pictures have a choice of their own for it.
  [[nodiscard]] bool differs_for_pictures() const;
};

/// What ends the name of a choice that was made for pictures. A network for two inputs is of no use for hundreds, so
/// pictures have their own layers, optimizer, batch size and penalties, unless a teacher has fixed them.
inline constexpr std::string_view kForPictures = ":pictures";

/// Every setting but the number of layers, a table's rows and the weights. The data set comes first, and the
/// hidden layers' come last, in order.
std::span<const Setting> settings();

inline constexpr Size kSettingsOfALayer = 6;

/// An experiment's JSON with the settings that it leaves out written in, so that to turn one off is a choice too.
Json spelled_out(const Experiment& experiment);
/// The same for the options of the optimizer that a mid-run change names.
Json spelled_out(const Change& change, std::span<const LayerSpec> layers);

}  // namespace mlp
