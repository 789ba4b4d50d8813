#include "analysis/diagnosis/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/simple_models.hpp"
#include "analysis/trend.hpp"
#include "experiment/experiment.hpp"

namespace mlp {
namespace {

constexpr Work kFewestEpochsAhead = 4, kEpochsAhead = 12;
constexpr Work kWorkAhead = 400'000'000;
/// A run is held back if training for twice as long would lower its loss by less than this share.
constexpr double kLeastGain = 0.08;

/// The loss on held-out rows has risen once it exceeds its lowest by this factor, plus this share of guessing's.
constexpr double kRiseFactor = 1.2, kRiseMargin = 0.15;
/// As a share of the loss of guessing.
constexpr double kLowLoss = 0.45;

double training_loss(const Trainer& trainer, const Buffer& parameters) {
  const Rows& rows = trainer.dataset().train().rows;
  double total = 0;
  Inference(trainer.network(), parameters).over(rows, [&](const Pass& pass, Size) {
    total += trainer.scorer().loss().total(pass);
  });
  return std::isfinite(total) ? total / static_cast<double>(rows.count()) : kUnbounded;
}

std::vector<double> losses_ahead(Trainer& trainer, double now) {
  const Work per_epoch = 4 * work_per_row(trainer.network()) * static_cast<Work>(trainer.dataset().train().count());
  const Work epochs = std::min(kEpochsAhead, kWorkAhead / per_epoch);
  std::vector<double> losses{now};
  if (epochs < kFewestEpochsAhead) return losses;

  const std::unique_ptr<Descent> copy = trainer.fork();
  for (Epoch ahead = 0; ahead < epochs && std::isfinite(losses.back()); ++ahead) {
    Work work = kAllWork;
    copy->run_epoch(trainer.epoch() + ahead, work);
    losses.push_back(training_loss(trainer, copy->state().parameters));
  }
  return losses;
}

/// Without the weights and the data, which may be large.
Json settings_json(Experiment experiment) {
  experiment.weights.reset();
  experiment.data = {.generator = &generators().front()};
  Json json = to_json(experiment);
  json.erase("data");
  return json;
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
      current(with_changes_made(trainer.experiment(), trainer.epoch())),
      json(settings_json(current)),
      now(trainer.metrics()),
      fit(trainer, baseline),
      history(recent_history(trainer)),
      is_poor(has_diverged() || (now.status != Status::converged && (fit.is_underfit || fit.is_overfit))) {
  if (!has_diverged() && now.status != Status::converged && now.train_loss)
    ahead = losses_ahead(trainer, *now.train_loss);
  if (!is_poor) return;
  const bool can_tell = ahead.size() > 1 || (history.size() >= 2 && !ahead.empty());
  is_held_back = fit.is_underfit && now.epoch >= kFirstEpochJudged && can_tell && expected_gain(*this) < kLeastGain;

  const Network& network = trainer.network();
  const Buffer start = trainer.starting_parameters();
  layers = survey(trainer, trainer.parameters());
  at_start = survey(trainer, start);
  usual = network.pack(draw_weights(current.layers, Init(), static_cast<std::uint64_t>(current.seed)));
  for (Size index = 0; index < layers.size(); ++index)
    start_ratios.push_back(at_start[index].weights / size_of_weights(network.layers()[index], usual));
  if (ahead.size() > 1) starting_loss = training_loss(trainer, start);
  double distance = 0, size = 0;
  const Buffer& reached = trainer.parameters();
  network.each_weight_vector([&](Size first) {
    for (Size at = first; at < first + kLanes; ++at) {
      distance += std::pow(static_cast<double>(reached[at]) - start[at], 2);
      size += std::pow(static_cast<double>(start[at]), 2);
    }
  });
  moved = size > 0 ? std::sqrt(distance / size) : kUnbounded;
}

const Metrics* Evidence::before_overfitting() const {
  if (!baseline.holds_rows_out() || history.empty() || has_diverged()) return nullptr;
  const auto loss = [&](const Metrics& point) {
    return (point.*baseline.judged.guess.part->loss).value_or(kUnbounded);
  };
  const Metrics& best = *std::ranges::min_element(history, {}, loss);
  // The rise must be large, since one misplaced point makes the loss creep up for ever even on clean data.
  // It must also show in two measurements, so that a single spike does not count.
  const bool rose =
      std::min(loss(now), loss(history.back())) > kRiseFactor * loss(best) + kRiseMargin * baseline.judged.guess.loss;
  // A classifier whose loss is still low has only grown sure of the few points that it gets wrong.
  const bool matters = !now.train_accuracy || loss(now) > kLowLoss * baseline.judged.guess.loss;
  return rose && matters && now.train_loss < best.train_loss ? &best : nullptr;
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
  // With the usual weights, because any smooth curve is straight to weights that are small enough.
  Inference inference(trainer.network(), usual);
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

std::string Evidence::shortfall_text() const {
  if (fit.is_unsure) return "is barely sure of its answers";
  const Level& level = fit.is_underfit && fit.train < baseline.train.good ? baseline.train : baseline.judged;
  const double score = &level == &baseline.train ? fit.train : fit.judged;
  std::string own = score_text(score, baseline.measure, *level.guess.part);
  if (score >= level.reference || !fit.has_signal || baseline.train.guess.rows <= kMemorizable) return own;
  return text({own, ", where a simple model reaches ", percent_text(level.reference)});
}

std::string Evidence::score_text(double score, FitMeasure measure, const PartOfData& part) const {
  const std::string rows = text({part.name, " ", row_word(trainer), "s"});
  if (measure == FitMeasure::explained)
    return text({"explains ", score > 0 ? percent_text(score) : "none", " of the variance in the ", rows});
  return text({"gets ", percent_text(score), " of the ", rows, " right",
               measure == FitMeasure::balanced_accuracy ? " (counting each class alike)" : ""});
}

}  // namespace mlp
