#include "nn/optimizers.hpp"

#include <array>
#include <cmath>

#include "nn/network.hpp"

namespace mlp {
namespace {

constexpr float kEpsilon = 1e-8F;

/// W −= step(gradient, place)
template <class Step>
void descend(Buffer& parameters, Buffer& gradient, Step step) {
  float* weights = parameters.data();
  float* slopes = gradient.data();
  const Size size = parameters.size();
  Size first = 0;
  do {
    for (Size offset = 0; offset < kParameterBlock; offset += kLanes) {
      const Size at = first + offset;
      store(weights + at, load(weights + at) - step(load(slopes + at), at));
      store(slopes + at, Vec(0.0F));
    }
  } while ((first += kParameterBlock) < size);
}

/// A dead unit's gradient is zero, so its running mean would decay into slow denormal numbers if it were not flushed.
Vec update_mean(float* mean, float keep, Vec addition) {
  const Vec updated = flush_tiny(keep * load(mean) + addition);
  store(mean, updated);
  return updated;
}

/// The root of the running mean of squares. A gradient counts as at least kTiny, which is far below ε, so that the
/// mean never becomes denormal.
Vec update_root_mean_square(float* mean, float keep, float take, Vec gradient) {
  const Vec size = xsimd::max(xsimd::abs(gradient), Vec(kTiny));
  const Vec updated = keep * load(mean) + (take * size) * size;
  store(mean, updated);
  return xsimd::sqrt(updated);
}

void sgd(Buffer& parameters, Buffer& gradient, Moments& /*moments*/, float rate, const OptimizerOptions& /*options*/) {
  descend(parameters, gradient, [=](Vec slope, Size) { return rate * slope; });
}

void momentum(Buffer& parameters, Buffer& gradient, Moments& moments, float rate, const OptimizerOptions& options) {
  const auto keep = static_cast<float>(options.momentum);
  descend(parameters, gradient, [=, velocity = moments.first.data()](Vec slope, Size at) {
    return rate * update_mean(velocity + at, keep, slope);
  });
}

void rmsprop(Buffer& parameters, Buffer& gradient, Moments& moments, float rate, const OptimizerOptions& /*options*/) {
  descend(parameters, gradient, [rate, squares = moments.second.data()](Vec slope, Size at) {
    return rate * slope / (update_root_mean_square(squares + at, 0.99F, 0.01F, slope) + kEpsilon);
  });
}

void adam(Buffer& parameters, Buffer& gradient, Moments& moments, float rate, const OptimizerOptions& options) {
  constexpr double kNegligible = 1e-20;
  moments.first_decay = std::max(moments.first_decay * options.beta1, kNegligible);
  moments.second_decay = std::max(moments.second_decay * options.beta2, kNegligible);
  // rate · m̂ / (√v̂ + ε), with both corrections moved out of the loop.
  const double root = std::sqrt(1 - moments.second_decay);
  const float step = rate * static_cast<float>(root / (1 - moments.first_decay));
  const float epsilon = kEpsilon * static_cast<float>(root);
  const auto keep1 = static_cast<float>(options.beta1), take1 = static_cast<float>(1 - options.beta1);
  const auto keep2 = static_cast<float>(options.beta2), take2 = static_cast<float>(1 - options.beta2);
  descend(parameters, gradient, [=, means = moments.first.data(), squares = moments.second.data()](Vec slope, Size at) {
    return step * update_mean(means + at, keep1, take1 * slope) /
           (update_root_mean_square(squares + at, keep2, take2, slope) + epsilon);
  });
}

constexpr std::array kOptions{
    OptimizerOption{"momentum", "Momentum", "The share of its last step that each step keeps.",
                    &OptimizerOptions::momentum, true},
    OptimizerOption{"beta1", "β₁", "The share of the running mean of the gradient that each step keeps.",
                    &OptimizerOptions::beta1, true},
    OptimizerOption{"beta2", "β₂", "The share of the running mean of the squared gradient that each step keeps.",
                    &OptimizerOptions::beta2, true},
    OptimizerOption{"weightDecay", "Weight decay",
                    "Each step shrinks every weight by this share, times the learning rate.",
                    &OptimizerOptions::weight_decay, false},
};

constexpr std::string_view kAdamDirection = "m / (√v + ε)";
constexpr std::string_view kAdamSymbols =
    "m and v are the bias-corrected running means of g and g², this step's included.";

constexpr std::array kOptimizers{
    Optimizer{"sgd",
              "SGD",
              "Stochastic gradient descent: each weight moves by the learning rate times its gradient.",
              "g",
              "",
              0.03,
              false,
              false,
              sgd,
              {"SGD(parameters, lr=rate)", "SGD(rate)"}},
    Optimizer{"momentum",
              "Momentum",
              "Keeps most of its last step, so it gathers speed along a steady slope.",
              "μ v + g",
              "μ is the momentum, and v the velocity from earlier steps.",
              0.01,
              true,
              false,
              momentum,
              {"SGD(parameters, lr=rate, momentum=momentum)", "SGD(rate, momentum=momentum)"},
              std::span(kOptions).first(1)},
    // Keras adds ε under the root, so it is given the square.
    Optimizer{"rmsprop",
              "RMSProp",
              "Divides each step by the recent size of that weight's gradient.",
              "g / (√v + ε)",
              "v is the running mean of g², this step's included.",
              0.01,
              false,
              true,
              rmsprop,
              {"RMSprop(parameters, lr=rate)", "RMSprop(rate, rho=0.99, epsilon=1e-16)"}},
    Optimizer{"adam",
              "Adam",
              "Momentum and RMSProp together. It seldom needs tuning.",
              kAdamDirection,
              kAdamSymbols,
              0.01,
              true,
              true,
              adam,
              {"Adam(parameters, lr=rate, betas=(beta1, beta2))", "Adam(rate, beta1, beta2, epsilon=1e-8)"},
              std::span(kOptions).subspan(1, 2)},
    // The decay is UpdateRule's work, since it touches the weights alone.
    Optimizer{"adamw",
              "AdamW",
              "Adam, with a weight decay that shrinks all weights alike, which an L2 penalty under Adam does not.",
              kAdamDirection,
              kAdamSymbols,
              0.01,
              true,
              true,
              adam,
              {"AdamW(parameters, lr=rate, betas=(beta1, beta2), weight_decay=0)",
               "AdamW(rate, weightDecay, beta1, beta2, epsilon=1e-8)"},
              std::span(kOptions).subspan(1, 3)},
};

}  // namespace

std::span<const OptimizerOption> optimizer_options() { return kOptions; }
std::span<const Optimizer> optimizers() { return kOptimizers; }

}  // namespace mlp
