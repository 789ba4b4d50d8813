#include "math/product.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace mlp {
namespace {

/// A strip of equal tiles, one below the other, in a row-major result. `left` may be stored either way round.
struct Job {
  View<float> out;
  Operand start, left, right;
  Size tiles, depth;
  /// The distances between the numbers of `left`: from row to row, and along a row.
  Size line_step, depth_step;
};

constexpr Size kWidestTile = 4;
constexpr Size kTallestTile = 8;
/// Where sums start that have nothing to add to.
constexpr std::array<float, kWidestTile * kLanes> kZeros{};

struct Multiply {
  static Vec term(Vec left, Vec right) { return left * right; }
};

struct SquareDifference {
  static Vec term(Vec left, Vec right) { return (left - right) * (left - right); }
};

/// Tiles of `Down` lines by `Across` vectors: each number of `left` is spread over a vector of `right`.
template <class Term>
struct SpreadTiles {
  /// x86-64 has sixteen vector registers for the sums and their operands.
  static constexpr std::array<Size, kWidestTile> kTallest{8, 4, 3, 2};

  template <Size Down, Size Across>
  static void run(const Job& job) {
    const Size line_step = job.line_step;
    const float* lines = job.left.data;
    const float* start = job.start.data;
    float* out = job.out.data;
    Size tiles = job.tiles;
    do {
      std::array<std::array<Vec, Across>, Down> sums;
      for (Size m = 0; m < Down; ++m, start += job.start.stride) {
        for (Size n = 0; n < Across; ++n) sums[m][n] = load(start + n * kLanes);
      }
      const float* left = lines;
      const float* right = job.right.data;
      Size remaining = job.depth;
      do {
        for (Size m = 0; m < Down; ++m) {
          const Vec spread(left[m * line_step]);
          for (Size n = 0; n < Across; ++n) sums[m][n] += Term::term(spread, load(right + n * kLanes));
        }
        left += job.depth_step;
        right += job.right.stride;
      } while (--remaining != 0);
      const Size out_stride = job.out.stride;
      for (Size m = 0; m < Down; ++m, out += out_stride) {
        for (Size n = 0; n < Across; ++n) store(out + n * kLanes, sums[m][n]);
      }
      lines += Down * line_step;
    } while (--tiles != 0);
  }
};

/// Tiles of `Down` lines by `Across` dot products, whose sums fill one vector.
struct DotTiles {
  static constexpr std::array<Size, kWidestTile> kTallest{5, 4, 3, 2};

  template <Size Down, Size Across>
  static void run(const Job& job) {
    const Size line_step = job.line_step;
    const Size right_stride = job.right.stride;
    const float* lines = job.left.data;
    const float* start = job.start.data;
    float* out = job.out.data;
    Size tiles = job.tiles;
    do {
      const float* left = lines;
      const float* right = job.right.data;
      std::array<std::array<Vec, kLanes>, Down> sums;
      for (Size m = 0; m < Down; ++m) {
        sums[m].fill(Vec(0.0F));
        for (Size n = 0; n < Across; ++n) sums[m][n] = load(left + m * line_step) * load(right + n * right_stride);
      }
      for (Size remaining = job.depth - 1; remaining != 0; --remaining) {
        left += kLanes;
        right += kLanes;
        for (Size m = 0; m < Down; ++m) {
          for (Size n = 0; n < Across; ++n) sums[m][n] += load(left + m * line_step) * load(right + n * right_stride);
        }
      }
      const Size start_stride = job.start.stride;
      const Size out_stride = job.out.stride;
      for (Size m = 0; m < Down; ++m, start += start_stride, out += out_stride) {
        store(out, load(start) + xsimd::haddp(sums[m].data()));
      }
      lines += Down * line_step;
    } while (--tiles != 0);
  }
};

/// Kernels by [tile width − 1][tile height − 1]; null where a tile would not fit in the registers.
using KernelTable = std::array<std::array<Kernel<Job>, kTallestTile>, kWidestTile>;

template <class Tiles>
constexpr KernelTable make_table() {
  KernelTable table{};
  const auto add = [&]<Size Width, Size Height>() {
    if constexpr (Height < Tiles::kTallest[Width])
      table[Width][Height] = Kernel<Job>::of<Tiles::template run<Height + 1, Width + 1>>();
  };
  [&]<Size... Index>(std::index_sequence<Index...>) {
    (add.template operator()<Index / kTallestTile, Index % kTallestTile>(), ...);
  }(std::make_index_sequence<kWidestTile * kTallestTile>());
  return table;
}

template <class Tiles>
constexpr KernelTable kKernels = make_table<Tiles>();

/// The tallest tile, unless one nearly as tall divides the lines and so saves a call.
Size tile_height(Size lines, Size tallest) {
  for (Size height = tallest; 2 * height > tallest; --height) {
    if (lines % height == 0) return height;
  }
  return std::min(lines, tallest);
}

/// How a product's columns lie: each is `out_step` floats of the result and `right_step` of the right operand.
struct Columns {
  Size count, out_step, right_step;
};

/// Covers a product with strips of tiles. `whole.tiles` is its number of lines.
void cut_into_strips(const Job& whole, const KernelTable& kernels, Columns columns, Program& program) {
  for (Size column = 0, width = 0; column < columns.count; column += width) {
    const Size left_over = columns.count - column;
    // A last strip of one vector would use the registers badly, so five are cut into three and two.
    width = left_over == kWidestTile + 1 && columns.out_step == kLanes ? 3 : std::min(kWidestTile, left_over);
    const auto& by_height = kernels[width - 1];
    const auto tallest =
        static_cast<Size>(std::ranges::find(by_height, nullptr, &Kernel<Job>::run) - by_height.begin());
    for (Size line = 0; line < whole.tiles;) {
      const Size height = tile_height(whole.tiles - line, tallest);
      Job job = whole;
      job.tiles = (whole.tiles - line) / height;
      job.out.data += line * job.out.stride + column * columns.out_step;
      if (job.start.data == nullptr) {
        job.start = {.data = kZeros.data()};
      } else {
        job.start.data += line * job.start.stride + column * columns.out_step;
      }
      job.left.data += line * job.line_step;
      job.right.data += column * columns.right_step;
      program.add(by_height[height - 1], job);
      line += job.tiles * height;
    }
  }
}

/// Cuts a deep product into stretches of its depth, each of which adds to the result of the last. The part of
/// `right` that every tile of a strip reads then fits in the nearest cache.
void cut_into_stretches(const Job& whole, const KernelTable& kernels, Program& program) {
  constexpr Size kDeepest = 160;
  const Size stretches = (whole.depth + kDeepest - 1) / kDeepest;
  Job job = whole;
  for (Size stretch = 0; stretch < stretches; ++stretch) {
    job.depth = (whole.depth + stretch) / stretches;
    cut_into_strips(job, kernels, {vectors_for(job.out.columns), kLanes, kLanes}, program);
    job.start = job.out;
    job.left.data += job.depth * job.depth_step;
    job.right.data += job.depth * job.right.stride;
  }
}

/// The kernels write row-major results, so for a column-major one they compute outᵀ = rightᵀ · leftᵀ.
Job whole_job(View<float> out, Operand left, Operand right, Operand start) {
  if (!out.row_major) return whole_job(out.transposed(), right.transposed(), left.transposed(), start.transposed());
  return {.out = out,
          .start = start,
          .left = left,
          .right = right,
          .tiles = out.rows,
          .depth = left.columns,
          .line_step = left.row_major ? left.stride : 1,
          .depth_step = left.row_major ? 1 : left.stride};
}

}  // namespace

void matmul(Program& program, View<float> out, Operand left, Operand right, Operand start) {
  Job job = whole_job(out, left, right, start);
  if (job.right.row_major) {
    cut_into_stretches(job, kKernels<SpreadTiles<Multiply>>, program);
  } else {
    job.depth = vectors_for(job.depth);
    cut_into_strips(job, kKernels<DotTiles>, {job.out.columns, 1, job.right.stride}, program);
  }
}

void squared_distances(Program& program, View<float> out, Operand left, Operand right) {
  cut_into_stretches(whole_job(out, left, right, {}), kKernels<SpreadTiles<SquareDifference>>, program);
}

}  // namespace mlp
