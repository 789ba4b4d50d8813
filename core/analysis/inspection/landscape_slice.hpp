#pragma once

#include "training/trainer.hpp"

namespace mlp {

/// The parameters origin + x · directions[0] + y · directions[1]. The directions are orthonormal, or zero.
struct ParameterPlane {
  Buffer origin;
  std::array<Buffer, 2> directions;
};

/// Of two buffers of parameters, in double precision.
double dot(const Buffer& a, const Buffer& b);
/// to += times · added
void add_scaled(Buffer& to, double times, const Buffer& added);
/// The unit vector in the same direction. Zero stays zero.
Buffer normalized(const Buffer& vector);

/// The training loss over a plane of parameters, as `Trainer::metrics` scores it. It works on a copy of them.
class LossSlice {
 public:
  /// It scores one training row from each of `rows` equal stretches. The trainer and the plane must outlive it.
  LossSlice(const Trainer& trainer, const ParameterPlane& plane, Size rows);

  double loss_at(double x, double y);
  /// The gradient along the plane's two directions.
  std::array<double, 2> slope_at(double x, double y);
  /// A line search from the plane's origin, against the gradient of all of the parameters: the largest share of the
  /// loss that a step of length 1, 1/2, … or 1/4096 removes.
  double gain_downhill();

 private:
  void move_to(double x, double y);
  /// At the parameters that were last moved to.
  double loss();
  /// Under batch norm it is not the gradient of this loss, which uses the running averages.
  const Buffer& gradient_at(double x, double y);

  const Trainer* trainer_;
  const ParameterPlane* plane_;
  Rows sample_;
  Buffer parameters_, gradient_;
  Inference inference_;
  /// For a whole block of rows, and for those that are left.
  std::array<std::unique_ptr<Pass>, 2> backward_;
};

}  // namespace mlp
