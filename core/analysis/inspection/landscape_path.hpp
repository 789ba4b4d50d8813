#pragma once

#include "analysis/inspection/landscape_slice.hpp"
#include "analysis/run.hpp"

namespace mlp {

/// A run's parameters at some of its epochs, each less the present ones. The last epoch is the present one.
struct Trail {
  std::vector<double> epochs;
  std::vector<Buffer> offsets;
  /// The parameters themselves along each of the `axes`. An offset from a run that has diverged has lost those digits.
  std::array<std::vector<double>, 2> along;
};

/// Replays a copy of the run as far as `work` allows, and takes the timeline's snapshots for the rest.
Trail trace_trail(Run& run, double work, std::span<const Buffer> axes);

/// The two directions that hold most of the offsets' squared lengths: their first two right singular vectors. Where the
/// trail is a straight line, the second is the direction that scales the present parameters.
std::array<Buffer, 2> principal_directions(const Trail& trail, Trainer& trainer);

}  // namespace mlp
