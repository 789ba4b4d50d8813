#include "analysis/diagnosis/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/trend.hpp"

namespace mlp {
namespace {

constexpr Work kFewestEpochsAhead = 4, kEpochsAhead = 12;
constexpr Work kWorkAhead = 400'000'000;
/// A run is held back if training for twice as long would lower its loss by less than this share.
constexpr double kLeastGain = 0.08;

std::vector<double> losses_ahead(Trainer& trainer, double now) {
  const Rows& rows = trainer.dataset().train().rows;
  const Work per_epoch = 4 * work_per_row(trainer.network()) * static_cast<Work>(rows.count());
  const Work epochs = std::min(kEpochsAhead, kWorkAhead / per_epoch);
  std::vector<double> losses{now};
  if (epochs < kFewestEpochsAhead) return losses;

  const std::unique_ptr<Descent> copy = trainer.fork();
  Inference inference(trainer.network(), copy->state().parameters);
  for (Epoch ahead = 0; ahead < epochs && std::isfinite(losses.back()); ++ahead) {
    Work work = kAllWork;
    copy->run_epoch(trainer.epoch() + ahead, work);
    double total = 0;
    inference.over(rows, [&](const Pass& pass, Size) { total += trainer.scorer().loss().total(pass); });
    losses.push_back(std::isfinite(total) ? total / static_cast<double>(rows.count()) : kUnbounded);
  }
  return losses;
}

/// What doubling the length of the run would gain, as a share of the loss: the larger of what the last doubling
/// did, and what the epochs ahead would if they kept their pace.
double expected_gain(const Evidence& evidence) {
  const double now = evidence.ahead.front();
  double gain = 0;
  if (evidence.history.size() >= 2)
    gain = evidence.history[(evidence.history.size() - 1) / 2].train_loss.value_or(now) - now;
  if (const Size steps = evidence.ahead.size() - 1; steps > 0 && evidence.history.size() < 4) {
    const auto epochs = static_cast<double>(std::max<Epoch>(evidence.now.epoch / 2, static_cast<Epoch>(steps)));
    gain = std::max(gain, (now - evidence.ahead.back()) * epochs / static_cast<double>(steps));
  }
  return gain / now;
}

}  // namespace

Evidence::Evidence(Trainer& trainer, const Baseline& baseline)
    : trainer(trainer),
      baseline(baseline),
      now(trainer.metrics()),
      history(recent_history(trainer)),
      is_poor(now.status == Status::training && !baseline.is_good(now)) {
  if (now.status != Status::training || !now.train_loss) return;
  ahead = losses_ahead(trainer, *now.train_loss);
  if (!is_poor) return;
  const bool can_tell = ahead.size() > 1 || history.size() >= 2;
  is_held_back = now.epoch >= kFirstEpochJudged && can_tell && expected_gain(*this) < kLeastGain;
  layers = survey(trainer, trainer.parameters());
  at_start = survey(trainer, trainer.starting_parameters());
}

bool Evidence::acts_linearly() const {
  // Rows in threes: two training rows pushed well outside the data, and the point halfway between them.
  constexpr Size kTriples = 16;
  constexpr float kStretch = 8, kLargestBend = 1e-4F;
  const Rows& train = trainer.dataset().train().rows;
  Matrix probes = zero_matrix(3 * kTriples, train.width());
  for (Size triple = 0; triple < kTriples; ++triple) {
    for (Size column = 0; column < train.width(); ++column) {
      const float first = kStretch * train(triple % train.count(), column);
      const float second = -kStretch * train((5 * triple + 1) % train.count(), column);
      probes(3 * triple, column) = first;
      probes(3 * triple + 1, column) = second;
      probes(3 * triple + 2, column) = (first + second) / 2;
    }
  }
  Inference inference(trainer.network(), trainer.parameters());
  const Pass& pass = inference.block_at(probes, 0);
  for (Size index = 0; index + 1 < layers.size(); ++index) {
    const Signals& layer = pass.layer(index);
    float bend = 0;
    float rise = 0;
    for (Size unit = 0; unit < layer.grid.units; ++unit) {
      for (Size triple = 0; triple < kTriples; ++triple) {
        const float* value = layer.value + layer.grid.at(unit, 3 * triple);
        bend = std::max(bend, std::abs((value[0] + value[1]) / 2 - value[2]));
        rise = std::max(rise, std::abs(value[0] - value[1]));
      }
    }
    if (!(bend < kLargestBend * rise)) return false;
  }
  return true;
}

bool Evidence::penalty_explodes() const {
  constexpr int kSteps = 200;
  constexpr float kExploded = 1e3F;
  const Settings& settings = trainer.settings();
  Buffer weights(Buffer::shape_type{kParameterBlock}, 1.0F);
  Buffer gradient = zeros(kParameterBlock);
  Moments moments = settings.optimizer->start(kParameterBlock);
  for (int step = 0; step < kSteps; ++step) {
    gradient.fill(static_cast<float>(settings.l2) * weights[0]);
    settings.optimizer->update(weights, gradient, moments, static_cast<float>(settings.learning_rate),
                               settings.optimizer_options);
  }
  return !(std::abs(weights[0]) < kExploded);
}

}  // namespace mlp
