#include "analysis/simple_models.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace mlp {
namespace {

constexpr Size kMostCells = 1'500'000, kFewestRows = 64, kMostRows = 4000, kMostJudged = 500;
/// The limit on rows judged × rows searched × inputs.
constexpr Size kMostTerms = 20'000'000;
constexpr Size kMostNeighbours = 7;
constexpr double kLeastLead = 0.01;

/// A linear model of a sample of the run's rows: of their features, or else of their inputs.
Experiment linear_model(const Trainer& trainer, FitMeasure measure, bool of_features) {
  const Experiment& original = trainer.experiment();
  const Dataset& dataset = trainer.dataset();
  const Size columns = of_features ? original.features.size() : original.data.inputs;
  const Size most = std::clamp(kMostCells / columns, kFewestRows, kMostRows);
  const Subset& judged = judged_part(dataset).of(dataset);
  const bool is_held_out = &judged != &dataset.train();
  const Size taken = std::min(most, dataset.train().count());
  const Size count = taken + (is_held_out ? std::min({most, kMostJudged, judged.count()}) : 0);
  const Size trained = is_held_out || taken <= kMemorizable ? taken : taken - taken / 4;

  auto table = std::make_shared<Examples>(zero_table(count, columns), std::vector<double>(count));
  std::vector<std::uint32_t> order;
  for (Size row = 0; row < count; ++row) {
    const Subset& subset = row < taken ? dataset.train() : judged;
    if (row % taken == 0 && row <= taken) {
      // Evenly spaced rows could all be of one class, since the split takes the classes in turn.
      order.resize(subset.count());
      Random(0, Stream::split).permute(order);
    }
    const Size from = order[row < taken ? row : row - taken];
    for (Size column = 0; column < columns; ++column) {
      table->inputs(row, column) =
          of_features ? subset.rows(from, column) : dataset.examples().input(subset.origin[from], column);
    }
    table->targets[row] = dataset.examples().targets[subset.origin[from]];
  }

  const Size classes = original.data.classes;
  Experiment model{.data = {.table = std::move(table), .count = count, .inputs = columns, .classes = classes}};
  // Pixels share one scale. Each on its own would magnify those at the edge, which are nearly always blank.
  model.data.standardize =
      !original.data.image || classes == 0 || !(original.data.standardize || original.data.is_digits());
  std::vector<Part> split(count, Part::test);
  std::fill_n(split.begin(), trained, Part::train);
  model.data.fix_split(std::move(split));
  for (Size column = 0; column < columns; ++column) model.features.push_back(column_feature(column));
  model.layers.push_back({.activation = &named(activations(), classes > 0 ? "softmax" : "identity"),
                          .inputs = columns,
                          .units = std::max<Size>(classes, 1)});
  model.loss = &named(losses(), model.default_loss());
  model.balances_classes = measure == FitMeasure::balanced_accuracy;
  model.init.scale = 0;
  return model;
}

/// Adam, for a fixed number of steps, at a rate that falls to zero.
void plan_training(Experiment& model) {
  constexpr Size kBatch = 32, kSteps = 600, kMostProducts = 60'000'000;
  constexpr double kRate = 0.2, kPenalty = 1e-4;
  const Size rows = model.data.train_count();
  const Size affordable = kMostProducts / (rows * model.data.inputs * padded(model.output().units));
  Settings& settings = model.settings;
  settings.batch_size = kBatch;
  settings.l2 = kPenalty;
  settings.learning_rate = kRate / std::sqrt(static_cast<double>(model.data.inputs));
  settings.schedule.kind = ScheduleKind::cosine;
  settings.schedule.epochs = static_cast<Epoch>(std::max<Size>(3, std::min(affordable, kSteps / (1 + rows / kBatch))));
}

struct Neighbour {
  float distance = std::numeric_limits<float>::infinity();
  double target = 0;
};
using Neighbours = std::array<Neighbour, kMostNeighbours>;

/// Nearest first, among the first training rows. A row is not its own neighbour.
Neighbours neighbours_of(const float* here, const Dataset& dataset) {
  const Subset& train = dataset.train();
  const Size width = padded(dataset.input_scales().size());
  const Size searched = std::min(train.count(), std::max(kMemorizable, kMostTerms / kMostJudged / width));
  Neighbours nearest;
  for (Size row = 0; row < searched; ++row) {
    const float* there = train.rows.numbers.data() + row * train.rows.width();
    Vec squares(0.0F);
    each_vector(width, [&](Size at) {
      const Vec gap = load(here + at) - load(there + at);
      squares += gap * gap;
    });
    Neighbour candidate{xsimd::reduce_add(squares), dataset.examples().targets[train.origin[row]]};
    if (there == here || candidate.distance >= nearest.back().distance) continue;
    for (Neighbour& held : nearest) {
      if (candidate.distance < held.distance) std::swap(candidate, held);
    }
  }
  return nearest;
}

/// The score of the `count` nearest neighbours on a part of a model's data. Each votes with its class's weight.
std::array<double, 3> score_neighbours(const Trainer& model, const PartOfData& part, FitMeasure measure) {
  // One neighbour suits fine detail and several suit noise.
  constexpr std::array<Size, 3> kCounts{1, 3, kMostNeighbours};
  const Size classes = model.experiment().data.classes;
  const std::vector<float>& weights = model.scorer().loss().class_weights;
  const Subset& subset = part.of(model.dataset());
  const Size rows = std::min(subset.count(), kMostJudged);
  std::array<double, kCounts.size()> scores{};
  std::vector<Tally> tallies(kCounts.size(), Tally(classes));
  for (Size row = 0; row < rows; ++row) {
    const double target = model.dataset().examples().targets[subset.origin[row]];
    const Neighbours nearest = neighbours_of(&subset.rows.numbers(row, 0), model.dataset());
    std::array<float, limits::kClasses> votes{};
    double total = 0;
    Size winner = 0;
    for (Size index = 0, k = 0; index < kMostNeighbours; ++index) {
      total += nearest[index].target;
      if (classes > 0) {
        const auto label = static_cast<Size>(nearest[index].target);
        votes[label] += weights.empty() ? 1 : weights[label];
        if (votes[label] > votes[winner]) winner = label;
      }
      if (index + 1 < kCounts[k]) continue;
      if (classes > 0) tallies[k].add(target, static_cast<double>(winner));
      scores[k] += std::pow(total / static_cast<double>(kCounts[k]) - target, 2) / static_cast<double>(rows);
      ++k;
    }
  }
  const double variance = std::pow(Guess(model, part).deviation, 2);
  for (Size k = 0; k < kCounts.size(); ++k)
    scores[k] = classes > 0 ? tallies[k].accuracy(measure) : 1 - scores[k] / (variance > 0 ? variance : 1);
  return scores;
}

SimpleScores score_both(const Trainer& trainer, FitMeasure measure) {
  Experiment planned = linear_model(trainer, measure, true);
  plan_training(planned);
  Trainer linear(std::move(planned));
  linear.train(linear.settings().schedule.epochs);
  const Guess on_train(linear, kTrainingRows),
      on_unseen(linear, linear.dataset().test().count() > 0 ? kTestRows : kTrainingRows);
  SimpleScores scores{.linear_on_train = on_train.score_of(linear, measure),
                      .linear_on_unseen = on_unseen.score_of(linear, measure)};

  // Neighbours are found among the inputs, so that a poor choice of features does not lower the bar.
  const Trainer inputs(linear_model(trainer, measure, false));
  const Guess among_train(inputs, kTrainingRows), among_unseen(inputs, *on_unseen.part);
  const auto left_out = score_neighbours(inputs, kTrainingRows, measure);
  const auto best = static_cast<Size>(std::ranges::max_element(left_out) - left_out.begin());
  scores.neighbours_on_train = left_out[best];
  scores.neighbours_on_unseen = score_neighbours(inputs, *on_unseen.part, measure)[best];
  // A lead over guessing of 1 is more than luck, and so are two smaller ones on different rows.
  const auto lead = [&](double score, const Guess& guess) {
    return (score - guess.score(measure)) / std::max(kLeastLead, guess.beyond_luck(measure) - guess.score(measure));
  };
  const double first = lead(scores.neighbours_on_train, among_train),
               second = lead(scores.neighbours_on_unseen, among_unseen);
  scores.has_signal =
      std::max({lead(scores.linear_on_unseen, on_unseen), first, second, (first + second) / std::numbers::sqrt2}) >= 1;
  return scores;
}

}  // namespace

SimpleScores score_simple_models(const Trainer& trainer, FitMeasure measure) {
  try {
    return score_both(trainer, measure);
  } catch (const Refusal&) {
    // A held-out row is too far from the others to be standardized. Then only guessing sets the bar.
    return {.has_signal = true};
  }
}

}  // namespace mlp
