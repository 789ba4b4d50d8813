#include "nn/activations/activation.hpp"
#include "nn/activations/formula.hpp"
#include "nn/activations/multivariate.hpp"
#include "nn/activations/rectifiers.hpp"
#include "nn/activations/smooth.hpp"

namespace mlp {

std::span<const Activation> activations() {
  using namespace definitions;
  static constexpr std::array kRegistry{
      define<Relu>(),           define<LeakyRelu>(), define<Prelu>(),       define<Abs>(),      define<Elu>(),
      define<Selu>(),           define<Gelu>(),      define<GeluLearned>(), define<Silu>(),     define<Mish>(),
      define<Softplus>(),       define<Sigmoid>(),   define<Tanh>(),        define<HardTanh>(), define<Identity>(),
      define<Step>(),           define<Sine>(),      define<Softmax>(),     define<Maxout>(),   define<Rbf>(),
      Activation{kFormulaInfo},
  };
  return kRegistry;
}

}  // namespace mlp
