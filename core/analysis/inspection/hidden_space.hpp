#pragma once

#include "analysis/inspection/separation.hpp"
#include "analysis/run.hpp"

namespace mlp {

struct HiddenSpaceRequest {
  /// For each hidden layer, the two units to show. Otherwise a wider layer shows its first two principal components.
  Given<std::vector<std::optional<std::array<Size, 2>>>> axes{};
};

struct SpaceStage {
  std::string name;
  std::array<std::string, 2> axes;
  /// The share of the layer's variance that two principal components show.
  double explained;
  /// The points, and then the nodes of the mesh, row by row.
  std::vector<float> x, y;
  /// Where along x the class changes, if it does so on a straight line.
  std::optional<double> boundary;
  /// A classifier's decision boundary, at the last hidden layer and the output.
  Omittable<Separation> separation;
};

struct HiddenSpace {
  std::vector<double> targets;
  /// Which of the training rows each point is.
  std::vector<double> rows;
  /// Pictures have no mesh, and their first stage is the principal components of their pixels.
  Size mesh_side;
  std::vector<SpaceStage> stages;
};

/// Training points and a mesh over the plane, as the inputs, each hidden layer and the output see them.
HiddenSpace hidden_space(Run& run, const HiddenSpaceRequest& request);

}  // namespace mlp
