#include "training/score.hpp"

#include <bit>

namespace mlp {
namespace {

/// With one unit, whether it is above `threshold`; with more, the first that is largest.
Vec decide(const Grid& grid, const float* values, Size row, float threshold) {
  Vec best = load(values + row);
  if (grid.units == 1) return keep_if(best > threshold, Vec(1.0F));
  Vec winner(0.0F);
  for (Size unit = 1; unit < grid.units; ++unit) {
    const Vec value = load(values + grid.at(unit, row));
    winner = xsimd::select(value > best, Vec(static_cast<float>(unit)), winner);
    best = xsimd::max(best, value);
  }
  return winner;
}

}  // namespace

// The class is read from the sums, because saturated outputs can be equal where their sums are not.
Vec Scorer::classes(const Pass& pass, Size row) const {
  return decide(pass.output().grid, pass.output().sum, row, threshold_);
}

void Scorer::report(const Scores& scores, Metrics& metrics) const {
  const auto side = [&](const Score& score, std::optional<double>& loss, std::optional<double>& accuracy) {
    loss = accuracy = std::nullopt;
    // A run that overflows reports its last finite epoch, but one whose starting weights overflow has no such epoch.
    if (score.rows == 0 || !std::isfinite(score.loss)) return;
    loss = score.loss / static_cast<double>(score.rows);
    if (classifies_) accuracy = static_cast<double>(score.correct) / static_cast<double>(score.rows);
  };
  side(scores.train, metrics.train_loss, metrics.train_accuracy);
  side(scores.validation, metrics.validation_loss, metrics.validation_accuracy);
  side(scores.test, metrics.test_loss, metrics.test_accuracy);
}

void Scorer::add(const Pass& pass, Score& score) const {
  score.rows += pass.rows();
  score.loss += loss_.total(pass);
  if (!classifies_) return;
  const Grid& grid = pass.output().grid;
  for (Size row = 0; row < grid.rows; row += kLanes) {
    const auto right = classes(pass, row) == decide(grid, pass.targets(), row, 0.5F);
    score.correct += static_cast<Size>(std::popcount((right & grid.holds(Cell<Lanes::rows>{0, 0, row})).mask()));
  }
}

}  // namespace mlp
