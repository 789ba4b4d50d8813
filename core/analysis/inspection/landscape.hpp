#pragma once

#include "analysis/inspection/unit.hpp"

namespace mlp {

/// The plane that holds most of the run's path, in place of two parameters.
enum class PathAxes : std::uint8_t { path };

struct RaceRequest {
  /// The one rate that all of the optimizers take: 0.1 by default.
  Given<double> learning_rate{};
  /// By default 100, or fewer if the work does not allow that.
  Given<Size> steps{};
};

struct LandscapeRequest {
  Given<std::variant<PathAxes, std::vector<ParameterChoice>>> axes{};
  /// The points along each axis. By default 64, or fewer if the work does not allow that.
  Given<Size> side{};
  /// The lowest and highest value on each axis. By default they hold the run's path.
  Given<std::vector<double>> x{}, y{};
  /// Lets SGD, momentum and Adam descend from where the network is. It needs two parameters as the axes.
  Given<RaceRequest> race{};
  /// About how many multiply-adds may be spent: 5e10 by default. Past that, a sample of the rows is scored.
  Given<double> work{};
  /// For a caller that must not wait long. `loss` starts at y[from], and ends after a few hundredths of a second.
  Given<Size> from{};
};

struct LandscapePoint {
  double x, y, loss;
  /// The gradient of the loss along the two axes.
  std::vector<double> slope;
};

/// The run's place on the two axes at some of its epochs, the first and the present one among them.
struct LandscapePath {
  std::vector<double> epochs, x, y;
};

/// An optimizer's start, and its place after each step. The lists end early if its loss overflows.
struct Racer {
  std::string_view optimizer, label;
  std::vector<double> x, y, loss;
};

/// The training loss over a plane through the network's present parameters.
struct Landscape {
  Epoch epoch;
  std::vector<double> x, y;
  /// The loss at x[i], y[j] is loss[j * side + i]. It is not finite where the network overflows.
  std::vector<float> loss;
  /// How many training rows were scored, and how many there are.
  Size rows, count;
  /// Where the network is.
  LandscapePoint here;
  /// The share of the loss that the best step against the gradient of all of the parameters removes. It is given with
  /// the last line of a map of the path's plane, unless the network has batch norm.
  std::optional<double> downhill;
  LandscapePath path;
  /// How much of the path's squared distances from the present parameters lies in this plane. 1 if it has not moved.
  double share;
  /// Empty, and of no steps, unless a race was asked for.
  std::vector<Racer> race;
  Size steps;
  double learning_rate;
};

Landscape draw_landscape(Run& run, const LandscapeRequest& request);

}  // namespace mlp
