#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace mlp {

/// 64 bits, because a small network passes 2³² epochs within minutes.
using Epoch = std::int64_t;

enum class Status : std::uint8_t { training, converged, diverged, stopped };

/// A measure is null where it does not apply.
struct Metrics {
  Epoch epoch = 0;
  Status status = Status::training;
  std::optional<double> train_loss, test_loss, train_accuracy, test_accuracy, validation_loss, validation_accuracy;
};

/// One of the four figures of a run that can be a goal.
struct Measure {
  std::string_view name, label;
  std::optional<double> Metrics::* of;
  bool on_test, is_accuracy;
  /// A goal that suits most data.
  double suggested;
};

inline constexpr std::array kMeasures{
    Measure{"trainLoss", "Training loss", &Metrics::train_loss, false, false, 0.01},
    Measure{"testLoss", "Test loss", &Metrics::test_loss, true, false, 0.01},
    Measure{"trainAccuracy", "Training accuracy", &Metrics::train_accuracy, false, true, 0.95},
    Measure{"testAccuracy", "Test accuracy", &Metrics::test_accuracy, true, true, 0.95},
};

}  // namespace mlp
