#include "nn/losses.hpp"

#include <numeric>

#include "math/functions.hpp"

namespace mlp {
namespace {

/// to = scale · (output − target), and zero in the padding.
void scaled_difference(const Pass& pass, float scale, float* to) {
  const float* values = pass.output().value;
  const float* targets = pass.targets();
  const float* mask = pass.mask();
  each_vector(pass.output().size,
              [&](Size at) { store(to + at, (load(values + at) - load(targets + at)) * (load(mask + at) * scale)); });
}

/// Adds the rows' terms times their weights, in double, where the loss of any finite output is finite.
template <class Term>
void add_lanes(double& total, Vec values, const float* weights, Size count, Term term) {
  std::array<float, kLanes> lanes{};
  store(lanes.data(), values);
  for (Size lane = 0; lane < kLanes; ++lane) {
    if (lane < count) total += weights[lane] * term(static_cast<double>(lanes[lane]));
  }
}

/// `Halves` / 2 times the mean over the outputs of (output − target)².
template <int Halves>
struct SquaredError {
  static void differentiate(const Pass& pass, float batch_rows) {
    const Signals& output = pass.output();
    scaled_difference(pass, Halves / (batch_rows * static_cast<float>(output.grid.units)), output.error);
    pass.differentiate_output();
  }

  static double total(const Pass& pass) {
    const Signals& output = pass.output();
    double total = 0;
    output.grid.each_cell([&](auto cell) {
      const Vec difference = load(output.value + cell.at) - load(pass.targets() + cell.at);
      add_lanes(total, difference, pass.mask() + cell.at, output.grid.rows - cell.row,
                [](double value) { return value * value; });
    });
    return total * (0.5 * Halves / static_cast<double>(output.grid.units));
  }

  static double of_guessing(std::span<const double> /*means*/, std::span<const double> variances, bool /*softmax*/) {
    return std::reduce(variances.begin(), variances.end()) * (0.5 * Halves / static_cast<double>(variances.size()));
  }
};

/// Works from the sums, never from the logarithm of a rounded probability, so it holds on extreme values.
struct CrossEntropy {
  /// The outputs of softmax are one answer together, while each sigmoid output answers its own yes-or-no question.
  static bool is_softmax(const Pass& pass) { return !pass.output_activation().is_elementwise(); }

  /// The activation's slope cancels against the logarithm's, leaving δ = output − target.
  static void differentiate(const Pass& pass, float batch_rows) {
    const float questions = is_softmax(pass) ? 1 : static_cast<float>(pass.output().grid.units);
    scaled_difference(pass, 1 / (batch_rows * questions), pass.output().delta);
  }

  /// −ln softmax(z)ₜ = (max z − zₜ) + ln Σ exp(z − max z), and the activation left that sum in `spare`.
  static double softmax_total(const Pass& pass) {
    const Signals& output = pass.output();
    double total = 0;
    for (Size row = 0; row < output.grid.rows; row += kLanes) {
      Vec largest = load(output.sum + row);
      Vec wanted(0.0F);
      for (Size unit = 0; unit < output.grid.units; ++unit) {
        const Size at = output.grid.at(unit, row);
        largest = xsimd::max(largest, load(output.sum + at));
        wanted += load(pass.targets() + at) * load(output.sum + at);
      }
      add_lanes(total, (largest - wanted) + xsimd::log(load(output.spare + row)), pass.mask() + row,
                output.grid.rows - row, std::identity{});
    }
    return total;
  }

  /// −ln σ(z) = softplus(−z) for a target of 1, and −ln(1 − σ(z)) = softplus(z) for 0.
  static double total(const Pass& pass) {
    if (is_softmax(pass)) return softmax_total(pass);
    const Signals& output = pass.output();
    double total = 0;
    output.grid.each_cell([&](auto cell) {
      const Vec against = (1.0F - 2.0F * load(pass.targets() + cell.at)) * load(output.sum + cell.at);
      add_lanes(total, fast::softplus(against), pass.mask() + cell.at, output.grid.rows - cell.row, std::identity{});
    });
    return total / static_cast<double>(output.grid.units);
  }

  static double of_guessing(std::span<const double> means, std::span<const double> /*variances*/, bool softmax) {
    const auto surprise = [](double share) { return share > 0 ? -share * std::log(share) : 0; };
    double entropy = 0;
    for (const double share : means) entropy += surprise(share) + (softmax ? 0 : surprise(1 - share));
    return softmax ? entropy : entropy / static_cast<double>(means.size());
  }
};

constexpr std::array kLosses{
    Loss{"cross_entropy",
         "Cross-entropy",
         "−ln(probability of the true class)",
         "Punishes a confident wrong answer hard. It needs a sigmoid or softmax output.",
         true,
         CrossEntropy::differentiate,
         CrossEntropy::total,
         CrossEntropy::of_guessing,
         {"F.binary_cross_entropy_with_logits(outputs, targets, **reduction)",
          "loss=keras.losses.BinaryCrossentropy(from_logits=True)"},
         {"F.cross_entropy(outputs, targets, **reduction)",
          "loss=keras.losses.CategoricalCrossentropy(from_logits=True)"}},
    Loss{"mse",
         "Mean squared error",
         "(y − t)²",
         "The squared difference between output and target, averaged over all outputs and examples.",
         false,
         SquaredError<2>::differentiate,
         SquaredError<2>::total,
         SquaredError<2>::of_guessing,
         {"F.mse_loss(outputs, targets, **reduction)", R"(loss="mse")"}},
    Loss{"half_mse",
         "Half mean squared error",
         "½ (y − t)²",
         "Half the squared error, as in textbooks, so that its derivative is simply y − t.",
         false,
         SquaredError<1>::differentiate,
         SquaredError<1>::total,
         SquaredError<1>::of_guessing,
         {"F.mse_loss(outputs, targets, **reduction) / 2", R"(loss="mse", loss_weights=0.5)"}},
};

}  // namespace

std::span<const Loss> losses() { return kLosses; }

}  // namespace mlp
