#include "analysis/inspection/landscape_slice.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/sample.hpp"

namespace mlp {

double dot(const Buffer& a, const Buffer& b) {
  const float* left = a.data();
  const float* right = b.data();
  double sum = 0;
  for (Size at = 0, size = a.size(); at < size; ++at) sum += static_cast<double>(left[at]) * right[at];
  return sum;
}

void add_scaled(Buffer& to, double times, const Buffer& added) {
  float* sums = to.data();
  const float* terms = added.data();
  for (Size at = 0, size = to.size(); at < size; ++at) sums[at] += static_cast<float>(times * terms[at]);
}

Buffer normalized(const Buffer& vector) {
  Buffer unit = zeros(vector.size());
  if (const double length = std::sqrt(dot(vector, vector)); length > 0) add_scaled(unit, 1 / length, vector);
  return unit;
}

LossSlice::LossSlice(const Trainer& trainer, const ParameterPlane& plane, Size rows)
    : trainer_(&trainer),
      plane_(&plane),
      parameters_(zeros(plane.origin.size())),
      gradient_(zeros(plane.origin.size())),
      inference_(trainer.network(), parameters_) {
  const Rows& all = trainer.dataset().train().rows;
  const Size width = all.numbers.shape(1);
  sample_.numbers = zero_matrix(rows, width);
  sample_.pixels = all.pixels;
  sample_.levels = all.levels;
  const std::vector<std::uint32_t> sources = spread_sample(all.count(), rows);
  for (Size row = 0; row < rows; ++row) {
    const Size source = sources[row];
    std::copy_n(all.numbers.data() + source * width, width, sample_.numbers.data() + row * width);
    if (all.are_pictures()) sample_.pictures.push_back(all.pictures[source]);
  }
}

void LossSlice::move_to(double x, double y) {
  const float* origin = plane_->origin.data();
  const float* across = plane_->directions[0].data();
  const float* up = plane_->directions[1].data();
  float* moved = parameters_.data();
  const Vec along_x(static_cast<float>(x)), along_y(static_cast<float>(y));
  for (Size at = 0, size = parameters_.size(); at < size; at += kLanes)
    store(moved + at, load(origin + at) + along_x * load(across + at) + along_y * load(up + at));
}

double LossSlice::loss_at(double x, double y) {
  move_to(x, y);
  return loss();
}

double LossSlice::loss() {
  double total = 0;
  inference_.over(sample_, [&](const Pass& pass, Size) { total += trainer_->scorer().loss().total(pass); });
  return total / static_cast<double>(sample_.count());
}

const Buffer& LossSlice::gradient_at(double x, double y) {
  const Network& network = trainer_->network();
  move_to(x, y);
  std::fill_n(gradient_.data(), gradient_.size(), 0.0F);
  const bool for_pictures = skips_blank_pixels(network, sample_);
  for (Size first = 0; first < sample_.count(); first += kBlockRows) {
    const Size rows = std::min(kBlockRows, sample_.count() - first);
    std::unique_ptr<Pass>& pass = backward_[rows < kBlockRows ? 1 : 0];
    if (!pass) {
      pass = std::make_unique<Pass>(network, parameters_.data(), gradient_.data(), rows,
                                    for_pictures ? Lanes::units : Lanes::rows, Mode::probing,
                                    std::span<const UnitAddress>(), for_pictures);
    }
    pass->load(sample_, first);
    pass->forward();
    trainer_->scorer().loss().differentiate(*pass, static_cast<float>(sample_.count()));
    pass->backward();
  }
  return gradient_;
}

std::array<double, 2> LossSlice::slope_at(double x, double y) {
  // Batch norm is scored with its running averages, and has a backward pass only for a batch's own.
  if (trainer_->network().needs_whole_batch()) {
    constexpr double kStep = 1.0 / 256;
    return {(loss_at(x + kStep, y) - loss_at(x - kStep, y)) / (2 * kStep),
            (loss_at(x, y + kStep) - loss_at(x, y - kStep)) / (2 * kStep)};
  }
  const Buffer& gradient = gradient_at(x, y);
  return {dot(gradient, plane_->directions[0]), dot(gradient, plane_->directions[1])};
}

double LossSlice::gain_downhill() {
  constexpr Size kShortest = 4096;
  const Buffer uphill = normalized(gradient_at(0, 0));
  const double before = loss();
  double lowest = before;
  for (Size parts = 1; parts <= kShortest; parts *= 2) {
    move_to(0, 0);
    add_scaled(parameters_, -1 / static_cast<double>(parts), uphill);
    lowest = std::min(lowest, loss());
  }
  return before > 0 ? 1 - lowest / before : 0;
}

}  // namespace mlp
