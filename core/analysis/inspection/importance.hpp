#pragma once

#include "analysis/run.hpp"

namespace mlp {

struct ImportanceRequest {
  /// How many of the test rows to use. By default all, or as many as can be scored in a few tenths of a second.
  Given<Size> rows{};
};

struct InputImportance {
  std::string name;
  /// Its place among the inputs. A column of text has the first of its one-hot inputs here.
  Size column;
  /// The mean fall in the score when this column is shuffled. By chance it can be below zero.
  double fall;
  /// The standard deviation of the fall over the shuffles, or null if there was only one.
  std::optional<double> deviation;
};

struct Importance {
  Epoch epoch;
  /// The test rows, and how many of them were used.
  Size count, counted;
  /// How often each column was shuffled.
  Size shuffles;
  /// The accuracy on those rows as they are, or for regression R².
  std::optional<double> score;
  /// The column that matters most comes first.
  std::vector<InputImportance> inputs;
  /// A sentence that says why `inputs` is empty, if it is.
  Omittable<std::string> reason;
};

/// Permutation importance: how far the test score falls when the values of one column are shuffled among the rows.
Importance permutation_importance(Run& run, const ImportanceRequest& request);

}  // namespace mlp
