#include "analysis/inspection/landscape_path.hpp"

#include <algorithm>
#include <cmath>

namespace mlp {
namespace {

constexpr double kFewestStretches = 8, kMostStretches = 96;
/// Training on a row costs about this many forward passes.
constexpr double kTrainingCost = 3;

/// Batch norm's running averages are measured and not learned, so they are no part of a path.
Buffer without_statistics(Buffer parameters, const Network& network) {
  for (const Layer& layer : network.layers()) {
    for (const Parameter& own : layer.parameters) {
      if (own.role != Parameter::Role::statistic) continue;
      for (Size piece = 0; piece < own.pieces; ++piece)
        std::fill_n(parameters.data() + own.at(0, 0, piece), own.units, 0.0F);
    }
  }
  return parameters;
}

/// The unit vector along which the rows of D are longest, by power iteration on the small matrix D Dᵀ. It points
/// towards the first row, so that the picture does not flip from one epoch to the next.
Buffer principal_direction(const std::vector<Buffer>& rows) {
  constexpr Size kRounds = 100;
  const Size count = rows.size();
  double squares = 0;
  for (const Buffer& row : rows) squares += dot(row, row);
  Buffer direction = zeros(rows[0].size());
  if (squares == 0) return direction;

  std::vector<Buffer> gram;
  gram.reserve(count);
  Buffer scores = zeros(count);
  for (Size i = 0; i < count; ++i) {
    gram.push_back(zeros(count));
    for (Size j = 0; j <= i; ++j) gram[i][j] = gram[j][i] = static_cast<float>(dot(rows[i], rows[j]) / squares);
    // Unequal, so that the start is not orthogonal to the answer.
    scores[i] = 1 / static_cast<float>(i + 1);
  }
  for (Size round = 0; round < kRounds; ++round) {
    Buffer next = zeros(count);
    for (Size i = 0; i < count; ++i) add_scaled(next, scores[i], gram[i]);
    scores = normalized(next);
  }
  for (Size i = 0; i < count; ++i) add_scaled(direction, scores[0] < 0 ? -scores[i] : scores[i], rows[i]);
  return normalized(direction);
}

}  // namespace

Trail trace_trail(Run& run, double work, std::span<const Buffer> axes) {
  Trainer& trainer = run.trainer;
  const Network& network = trainer.network();
  const Buffer& present = trainer.parameters();
  Trail trail;
  const auto add = [&](Epoch epoch, Buffer parameters) {
    if (!trail.epochs.empty() && static_cast<double>(epoch) <= trail.epochs.back()) return;
    for (Size axis = 0; axis < axes.size(); ++axis) trail.along[axis].push_back(dot(parameters, axes[axis]));
    add_scaled(parameters, -1, present);
    trail.epochs.push_back(static_cast<double>(epoch));
    trail.offsets.push_back(without_statistics(std::move(parameters), network));
  };

  // Finding the plane takes a product of each pair of points.
  const double stretches =
      std::floor(std::clamp(std::sqrt(work / static_cast<double>(network.size())), kFewestStretches, kMostStretches));
  const double epoch_work = kTrainingCost * static_cast<double>(work_per_row(network)) *
                            static_cast<double>(trainer.dataset().train().count());
  const auto last = static_cast<double>(trainer.epoch());
  std::unique_ptr<Trainer> copy;
  for (Size point = 0; static_cast<double>(point) < std::min(stretches, last); ++point) {
    // A run moves fastest at first, so the points lie closest there.
    const double share = static_cast<double>(point) / stretches;
    const auto wanted = static_cast<Epoch>(std::max(static_cast<double>(point), last * share * share));
    const Trainer::Snapshot* kept = nullptr;
    for (const Timeline::Moment& moment : run.timeline.moments()) {
      if (moment.snapshot.epoch <= wanted) kept = &moment.snapshot;
    }
    const Epoch known = std::max(kept != nullptr ? kept->epoch : 0, copy ? copy->epoch() : 0);
    const double cost = static_cast<double>(wanted - known) * epoch_work;
    if (cost > 0 && cost <= work) {
      work -= cost;
      if (!copy) copy = std::make_unique<Trainer>(trainer.experiment());
      run.timeline.approach(*copy, wanted);
      copy->advance(wanted);
      add(wanted, copy->parameters());
    } else if (kept != nullptr) {
      add(kept->epoch, kept->descent.parameters);
    } else if (point == 0) {
      // Weights that were set by hand before any training are where the path starts.
      Buffer start = trainer.starting_parameters();
      for (const Change& change : trainer.experiment().changes) {
        if (change.epoch == 0 && change.weights) start = network.pack(*change.weights);
      }
      add(0, start);
    }
  }
  add(trainer.epoch(), present);
  return trail;
}

std::array<Buffer, 2> principal_directions(const Trail& trail, Trainer& trainer) {
  // What is left of a straight line is rounding, which is far below this share of its squared length.
  constexpr double kRounding = 1e-10;
  const Buffer first = principal_direction(trail.offsets);
  std::vector<Buffer> rest = trail.offsets;
  double along = 0, beside = 0;
  for (Buffer& offset : rest) {
    const double length = dot(offset, first);
    add_scaled(offset, -length, first);
    along += length * length;
    beside += dot(offset, offset);
  }
  Buffer second = beside > kRounding * along ? principal_direction(rest)
                                             : without_statistics(trainer.parameters(), trainer.network());
  add_scaled(second, -dot(second, first), first);
  // The run goes from left to right.
  Buffer across = zeros(first.size());
  add_scaled(across, -1, first);
  return {across, normalized(second)};
}

}  // namespace mlp
