#include "training/update.hpp"

#include <algorithm>
#include <cmath>

namespace mlp {
namespace {

/// The norm of the gradient. It is multiplied by `scale` while its squares are summed.
double norm_of(const Buffer& gradient, float scale) {
  Vec squares(0.0F);
  each_vector(gradient.size(), [&, data = gradient.data()](Size at) {
    const Vec slope = flush_tiny(scale * load(data + at));
    squares += slope * slope;
  });
  return std::sqrt(static_cast<double>(xsimd::reduce_add(squares))) / scale;
}

}  // namespace

float UpdateRule::clip_factor(const Buffer& gradient) const {
  if (clip == 0) return 1;
  double norm = norm_of(gradient, 1);
  // An exploding gradient is what clipping is for, and its squares overflow long before it does.
  if (std::isinf(norm)) norm = norm_of(gradient, 0x1p-80F);
  constexpr double kEpsilon = 1e-6;
  return static_cast<float>(std::min(1.0, clip / (norm + kEpsilon)));
}

void UpdateRule::apply_all(const Network& network, Buffer& parameters, Buffer& gradient, Moments& moments) const {
  float* weights = parameters.data();
  float* slopes = gradient.data();
  if (const float factor = clip_factor(gradient); factor < 1)
    each_vector(gradient.size(), [=](Size at) { store(slopes + at, flush_tiny(factor * load(slopes + at))); });
  if (l2 > 0 || weight_decay > 0) {
    // Both draw idle weights ever closer to zero, so those are flushed before they turn denormal.
    network.each_weight_vector([=, strength = l2, kept = 1 - rate * weight_decay](Size at) {
      const Vec weight = flush_tiny(load(weights + at));
      store(weights + at, kept * weight);
      store(slopes + at, load(slopes + at) + strength * weight);
    });
  }
  optimizer->update(parameters, gradient, moments, rate, options);
  if (l1 > 0) {
    network.each_weight_vector([=, pull = Vec(rate * l1)](Size at) {
      const Vec weight = load(weights + at);
      store(weights + at, weight - xsimd::min(xsimd::max(weight, -pull), pull));
    });
  }
}

}  // namespace mlp
