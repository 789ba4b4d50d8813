#include "nn/operations/operation.hpp"

// Declares an operation where it is listed, so that its file needs no header.
#define MLP_OPERATION(name)      \
  [] {                           \
    extern const Operation name; \
    return name;                 \
  }()

namespace mlp {

std::span<const Operation> operations() {
  static const std::array kRegistry{
      MLP_OPERATION(kWeightedSums),  // z = W a + b
      MLP_OPERATION(kDistances),     // z = ‖a − w‖², in its place for RBF
      MLP_OPERATION(kActivation),    // a = f(z)
  };
  return kRegistry;
}

}  // namespace mlp
