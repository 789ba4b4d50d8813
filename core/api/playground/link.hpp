#pragma once

// Links to TensorFlow Playground, in which many courses set their exercises.

#include "analysis/boundary.hpp"
#include "experiment/choices.hpp"

namespace mlp::playground {

struct PlaygroundView {
  bool show_test_data, discretize, hide_text;
};

/// What a link to TensorFlow Playground says, in our terms.
struct PlaygroundLink {
  Experiment experiment;
  /// The controls that it hides, by our names.
  std::vector<std::string> hide;
  PlaygroundView view;
  /// A sentence for each setting that could not be followed.
  std::vector<std::string> warnings;
  /// With no hidden layer, the activation that the first one gets. It belongs in a `Setup`.
  Omittable<AsideJson> aside;
};

/// Whether the text has that site's address, or any of its settings.
bool is_link(const Given<std::string>& link);

/// What cannot be followed is named in a warning, and never refused.
PlaygroundLink read_link(const Given<std::string>& link);

}  // namespace mlp::playground
