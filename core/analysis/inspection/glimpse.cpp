#include "analysis/inspection/glimpse.hpp"

#include <algorithm>

namespace mlp {
namespace {

constexpr double kMostWork = 2e9, kMostWorkInsideEpoch = 2.5e8;
/// However large the network, a sample is large enough to show how it is doing.
constexpr double kFewestRows = 256;

std::vector<Size> blocks_within(double work, const Trainer& trainer, const Subset& subset) {
  const double rows = std::max(kFewestRows, work / static_cast<double>(work_per_row(trainer.network())));
  const Size stride = kBlockRows * (1 + static_cast<Size>(static_cast<double>(subset.count()) / rows));
  std::vector<Size> firsts;
  for (Size first = 0; first < subset.count(); first += stride) firsts.push_back(first);
  return firsts;
}

}  // namespace

std::vector<Size> blocks_to_score(const Trainer& trainer, const Subset& subset) {
  return blocks_within(trainer.is_looking_inside_epoch() ? kMostWorkInsideEpoch : kMostWork, trainer, subset);
}

Glimpse glimpse(Run& run) {
  Trainer& trainer = run.trainer;
  const Dataset& dataset = trainer.dataset();
  Inference inference(trainer.network(), trainer.parameters());
  const auto score = [&](const Subset& subset, double work) {
    Score total;
    for (const Size first : blocks_within(work, trainer, subset))
      trainer.scorer().add(inference.block_at(subset.rows, first), total);
    return total;
  };
  // The test rows get the most time, and are the same ones that the outcomes count.
  const Scores scores{score(dataset.train(), kMostWorkInsideEpoch / 2),
                      score(dataset.validation(), kMostWorkInsideEpoch / 2),
                      score(dataset.test(), kMostWorkInsideEpoch)};
  Glimpse seen{.metrics = {.epoch = trainer.epoch()}, .train = scores.train.rows, .test = scores.test.rows};
  trainer.scorer().report(scores, seen.metrics);

  const bool on_test = seen.test > 0;
  const Size counted = on_test ? seen.test : seen.train;
  const bool is_all = counted == (on_test ? dataset.test() : dataset.train()).count();
  const std::string rows =
      text({is_all ? "the" : text({"a fixed sample of ", counted}), on_test ? " test" : " training", " pictures"});
  const auto& accuracy = on_test ? seen.metrics.test_accuracy : seen.metrics.train_accuracy;
  const auto& loss = on_test ? seen.metrics.test_loss : seen.metrics.train_loss;
  seen.sentence = accuracy ? text({"Learning: ", percent_text(*accuracy), " of ", rows, " are right."})
                           : text({"Learning: the loss on ", rows, " is ", number_text(loss.value_or(0), 3), "."});
  return seen;
}

}  // namespace mlp
