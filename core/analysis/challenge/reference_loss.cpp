// A goal for the loss is a level of the challenge's own loss. An answer may train with another loss, output,
// scaling or class weights, whose figures would make the same level easier or harder to reach.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/challenge/grade.hpp"
#include "experiment/choices.hpp"

namespace mlp {
namespace {

/// An output such as tanh can be certain and wrong, which cross-entropy would punish without limit.
constexpr double kLeastProbability = 1e-7;

/// The challenge's start on the answer's data: its output, loss and scaling are the ones to measure by.
Experiment reference_for(const Challenge& challenge, const Experiment& answer) {
  Json data = to_json(answer.data);
  if (data.contains("standardize")) data["standardize"] = challenge.start.data.standardize;
  const Json change = object({{"seed", answer.seed}, {"data", data}});
  return Choices(challenge.start).revise(Field(change)).experiment;
}

/// The loss of one row, given the share from 0 to 1 that the answer gives to each class.
double class_loss(const Experiment& reference, std::span<const double> shares, Size wanted) {
  const bool is_cross_entropy = reference.loss->needs_probabilities;
  const auto surprise = [](double share) { return -std::log(std::clamp(share, kLeastProbability, 1.0)); };
  if (is_cross_entropy && reference.output().activation->name == "softmax") {
    const auto add = [](double sum, double share) { return sum + std::max(share, kLeastProbability); };
    return surprise(shares[wanted] / std::accumulate(shares.begin(), shares.end(), 0.0, add));
  }
  // A single output stands for the last of two classes.
  const Size outputs = reference.output().units;
  double total = 0;
  for (Size index = shares.size() - outputs; index < shares.size(); ++index) {
    const double miss = index == wanted ? 1 - shares[index] : shares[index];
    total += is_cross_entropy ? surprise(1 - miss) : std::pow(miss * (1 - reference.absent_class_target()), 2);
  }
  return total / static_cast<double>(outputs);
}

/// `spread` is the size of one unit of a regression's target as the reference scales it.
double mean_loss(const Experiment& reference, double spread, Trainer& trainer, const Subset& subset) {
  const Dataset& dataset = trainer.dataset();
  const double absent = trainer.experiment().absent_class_target();
  std::vector<double> shares(reference.data.classes);
  const std::vector<float> weights = reference.loss_on(dataset).class_weights;
  double total = 0;
  Inference(trainer.network(), trainer.parameters()).over(subset.rows, [&](const Pass& pass, Size first) {
    const Signals& output = pass.output();
    for (Size row = 0; row < pass.rows(); ++row) {
      const double target = dataset.examples().targets[subset.origin[first + row]];
      if (shares.empty()) {
        total += std::pow((dataset.target_scale().undo(output.value[output.grid.at(0, row)]) - target) / spread, 2);
        continue;
      }
      const Size skipped = shares.size() - output.grid.units;
      for (Size unit = 0; unit < output.grid.units; ++unit) {
        shares[skipped + unit] = (output.value[output.grid.at(unit, row)] - absent) / (1 - absent);
      }
      if (skipped > 0) shares[0] = 1 - shares[1];
      const auto label = static_cast<Size>(target);
      total += (weights.empty() ? 1 : weights[label]) * class_loss(reference, shares, label);
    }
  });
  return (reference.loss->name == "half_mse" ? 0.5 : 1) * total / static_cast<double>(subset.count());
}

}  // namespace

bool needs_reference_loss(const Challenge& challenge, const Experiment& answer) {
  if (!challenge.goal.uses_loss()) return false;
  const Experiment reference = reference_for(challenge, answer);
  const bool other_scale = answer.data.classes == 0 && answer.data.standardize != reference.data.standardize;
  return other_scale || answer.balances_classes != reference.balances_classes || answer.loss != reference.loss ||
         answer.output().activation != reference.output().activation;
}

Metrics train_under_reference_loss(const Challenge& challenge, Trainer& trainer) {
  const Experiment reference = reference_for(challenge, trainer.experiment());
  const double spread = reference.dataset().target_scale().deviation;
  while (true) {
    trainer.train(challenge.at_end ? challenge.epochs : 1);
    Metrics now = trainer.metrics();
    if (now.train_loss) now.train_loss = mean_loss(reference, spread, trainer, trainer.dataset().train());
    if (now.test_loss) now.test_loss = mean_loss(reference, spread, trainer, trainer.dataset().test());
    if (now.status != Status::diverged && !challenge.at_end && challenge.goal.met_by(now))
      now.status = Status::converged;
    if (now.status != Status::training || now.epoch >= challenge.epochs) return now;
  }
}

}  // namespace mlp
