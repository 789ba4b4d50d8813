// In training, each value is zeroed with probability p and the rest are scaled by 1 / (1 − p).

#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

using Bits = xsimd::make_sized_batch_t<std::uint32_t, kLanes>;

/// 2³² over the golden ratio. Its multiples are spread evenly, which gives the hash below a good start.
constexpr std::uint32_t kSpread = 0x9e3779b9U;

/// Random bits for each counter, by the two rounds of MurmurHash3's finalizer. A mask is thus a function of the
/// epoch, the row's place in it and the unit, and no generator's state has to be kept between epochs or blocks.
Bits hash(Bits counter) {
  counter = (counter ^ (counter >> 16)) * 0x85ebca6bU;
  return (counter ^ (counter >> 13)) * 0xc2b2ae35U;
}

struct Dropout {
  Grid grid;
  const float* in;
  float *mask, *out;
  const TrainingStep* step;
  /// Sets this layer's counters apart from the others'.
  std::uint32_t layer_key;
  /// A value is kept if its random bits, read as a signed number, are at least this.
  std::int32_t threshold;
  float scale;
};

void drop(const Dropout& given) {
  const Dropout layer = given;
  const Grid grid = layer.grid;
  // The counter of a value is (row · units + unit) · kSpread, plus the keys.
  const std::uint32_t per_row = static_cast<std::uint32_t>(grid.units) * kSpread;
  const std::uint32_t per_lane = grid.lanes == Lanes::rows ? per_row : kSpread;
  const Bits per_line(grid.lanes == Lanes::rows ? kSpread : per_row);
  const Bits per_vector(per_lane * static_cast<std::uint32_t>(kLanes));
  const IntVec threshold(layer.threshold);
  const Vec scale(layer.scale);
  Bits line_start = Bits(0, 1, 2, 3) * per_lane +
                    (layer.step->mask_key + layer.layer_key + static_cast<std::uint32_t>(layer.step->row) * per_row);
  const Size stride = grid.stride();
  for (Size first = 0, size = grid.size(); first < size; first += stride, line_start += per_line) {
    Bits counter = line_start;
    each_vector(stride, [&](Size offset) {
      const auto is_dropped = xsimd::bitwise_cast<std::int32_t>(hash(counter)) < threshold;
      const Vec mask = zero_if(xsimd::batch_bool_cast<float>(is_dropped), scale);
      store(layer.mask + first + offset, mask);
      store(layer.out + first + offset, load(layer.in + first + offset) * mask);
      counter += per_vector;
    });
  }
}

Tensor& forward(Program& program, LayerPass& layer, Tensor& a) {
  if (layer.mode != Mode::training) return a;
  Tensor& kept = layer.tensor("kept");
  kept.flat_where_zero = a.flat_where_zero;
  const double p = layer.spec.dropout;
  const auto layer_key = hash(Bits(static_cast<std::uint32_t>(layer.spec.number + 1) * kSpread)).get(0);
  program.add(Kernel<Dropout>::of<drop>(),
              {a.grid, a.values, layer.tensor("mask").values, kept.values, &layer.step, layer_key,
               static_cast<std::int32_t>(std::floor((p - 0.5) * 0x1p32)), static_cast<float>(1 / (1 - p))});
  return kept;
}

void backward(Program& program, LayerPass& layer, Tensor& a, const Tensor& kept) {
  multiply(program, a.gradients, kept.gradients, layer.tensor("mask").values, a.grid.size());
}

}  // namespace

extern constexpr Operation kDropout{
    .name = "dropout",
    .is_in = [](const LayerSpec& layer) { return layer.dropout > 0; },
    .forward = forward,
    .backward = backward,
    .exports =
        [](const LayerSpec& /*layer*/) {
          return OperationForms{.pytorch = "nn.Dropout(dropout)", .keras = "layers.Dropout(dropout)"};
        },
    .differs_by_mode = true,
};

}  // namespace mlp
