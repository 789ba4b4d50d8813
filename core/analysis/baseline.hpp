#pragma once

#include "analysis/fit.hpp"

namespace mlp {

/// What the data allows on one part of its rows. Noisy data cannot be fitted perfectly, and a fixed threshold would
/// blame the network for that.
struct Level {
  Guess guess;
  /// The better score of two simple models: nearest neighbours and a linear one.
  double reference = 1;
  /// The lowest score that is as good, give or take five points and the luck of the draw.
  double good = 1;
};

/// What counts as a good fit on some data, found without the network.
struct Baseline {
  explicit Baseline(const Trainer& trainer);

  /// `judged` is of the rows that are held out of training. If there are none, it is of the training rows too.
  Level train, judged;
  FitMeasure measure;
  /// The score of a linear model of the network's features.
  double linear = 0;
  /// Whether either simple model beats guessing on rows that it has not seen.
  bool has_signal = true;

  [[nodiscard]] bool holds_rows_out() const { return judged.guess.part != &kTrainingRows; }
};

/// A network beside its baseline.
struct Fit {
  Fit(Trainer& trainer, const Baseline& baseline);

  double train, judged;
  /// Whether the network or a simple model beats guessing on rows that it has not seen.
  bool has_signal;
  /// It gets the classes right, but only just.
  bool is_unsure = false;
  /// It falls short on its own training rows.
  bool is_underfit;
  /// It fits its training rows, and falls short on the others.
  bool is_overfit = false;
  /// Where the classes are uneven, it finds one of them less than half as often as a simple model finds any.
  bool misses_a_class = false;

  [[nodiscard]] bool is_good() const { return has_signal && !is_underfit && !is_overfit && !misses_a_class; }
};

/// A goal that a good fit meets, and that guessing does not.
Goal suggest_goal(const Experiment& experiment);

}  // namespace mlp
