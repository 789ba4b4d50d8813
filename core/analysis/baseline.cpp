#include "analysis/baseline.hpp"

#include <algorithm>

#include "analysis/vectors.hpp"

namespace mlp {
namespace {

/// Up to this many rows are too few for nearest neighbours, and any network should fit them exactly.
constexpr Size kMemorizable = 16;
constexpr Size kMostJudged = 400;
constexpr Size kMostNeighbours = 7;
/// The limit on rows judged × rows searched × inputs.
constexpr Size kMostTerms = 8'000'000;

double loss_of_guessing(const Experiment& experiment, const Rows& rows) {
  const Size first = padded(experiment.features.size());
  std::vector<double> means, variances;
  for (Size unit = 0; unit < experiment.output().units; ++unit) {
    const Vector targets = vector_of(rows.count(), [&](Size row) { return rows(row, first + unit); });
    const Vector deviations = centred(targets);
    means.push_back(mean_of(targets));
    variances.push_back(dot(deviations, deviations) / static_cast<double>(targets.size()));
  }
  return experiment.loss->of_guessing(means, variances, experiment.output().activation->name == "softmax");
}

struct Neighbour {
  double distance = kUnbounded, target = 0;
};
using Neighbours = std::array<Neighbour, kMostNeighbours>;

/// Nearest first, among every `stride`-th training row.
Neighbours neighbours_of(std::uint32_t row, const Dataset& dataset, Size stride) {
  const Examples& examples = dataset.examples();
  const auto& scales = dataset.input_scales();
  const auto& origin = dataset.train().origin;
  Neighbours nearest;
  for (Size index = 0; index < origin.size(); index += stride) {
    if (origin[index] == row) continue;
    Neighbour candidate{0, examples.targets[origin[index]]};
    for (Size c = 0; c < scales.size(); ++c) {
      const double gap = (examples.input(row, c) - examples.input(origin[index], c)) / scales[c].deviation;
      candidate.distance += gap * gap;
    }
    if (candidate.distance >= nearest.back().distance) continue;
    for (Neighbour& held : nearest) {
      if (candidate.distance < held.distance) std::swap(candidate, held);
    }
  }
  return nearest;
}

double vote(std::span<const Neighbour> voters) {
  const auto votes = [&](const Neighbour& one) { return std::ranges::count(voters, one.target, &Neighbour::target); };
  return std::ranges::max(voters, {}, votes).target;
}

double average(std::span<const Neighbour> voters) {
  double total = 0;
  for (const Neighbour& voter : voters) total += voter.target;
  return total / static_cast<double>(voters.size());
}

double quality_of_neighbours(const Dataset& dataset, bool classifies) {
  const auto& origin = dataset.train().origin;
  if (origin.size() <= kMemorizable) return 1;
  const Size step = (origin.size() + kMostJudged - 1) / kMostJudged;
  const Size affordable = std::max(kMemorizable, kMostTerms / kMostJudged / dataset.input_scales().size());
  const Size stride = (origin.size() + affordable - 1) / affordable;

  const auto& targets = dataset.examples().targets;
  double mean = 0;
  for (const std::uint32_t row : origin) mean += targets[row] / static_cast<double>(origin.size());

  // One neighbour suits fine detail and several suit noise.
  constexpr std::array<Size, 3> kCounts{1, 3, kMostNeighbours};
  std::array<double, kCounts.size()> errors{};
  double worst = 0;
  for (Size index = 0; index < origin.size(); index += step) {
    const double target = targets[origin[index]];
    const Neighbours nearest = neighbours_of(origin[index], dataset, stride);
    worst += classifies ? 1 : (target - mean) * (target - mean);
    for (Size k = 0; k < kCounts.size(); ++k) {
      const std::span voters(nearest.data(), kCounts[k]);
      const double miss = classifies ? static_cast<double>(vote(voters) != target) : average(voters) - target;
      errors[k] += miss * miss;
    }
  }
  return worst > 0 ? std::max(0.0, 1 - std::ranges::min(errors) / worst) : 0;
}

}  // namespace

Baseline::Baseline(const Experiment& experiment, const Dataset& dataset)
    : guessing_loss_(loss_of_guessing(experiment, dataset.train().rows)),
      reachable_(quality_of_neighbours(dataset, experiment.data.classes > 0)) {}

double Baseline::quality(const Metrics& metrics) const {
  if (metrics.train_accuracy) return *metrics.train_accuracy;
  // Constant targets have no variance to explain, so a small loss has to do.
  constexpr double kSmallestScale = 1e-6;
  return std::max(0.0, 1 - metrics.train_loss.value_or(kUnbounded) / std::max(guessing_loss_, kSmallestScale));
}

}  // namespace mlp
