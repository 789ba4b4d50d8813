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
      MLP_OPERATION(kBatchNorm),     // z standardized over the batch
      MLP_OPERATION(kLayerNorm),     // z standardized over the units
      MLP_OPERATION(kActivation),    // a = f(z)
      MLP_OPERATION(kDropout),       // some of a zeroed
      MLP_OPERATION(kResidual),      // the layer's input added to a
  };
  return kRegistry;
}

}  // namespace mlp
