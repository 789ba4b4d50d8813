#pragma once

#include <array>
#include <span>
#include <vector>

#include "math/tensor.hpp"

namespace mlp {

/// Examples as a network reads them. Pictures stay bytes, a quarter of the size of floats, and are not copied.
struct Rows {
  /// [row][features, padded; then a target for each output, padded]. For pictures it has the targets alone.
  Matrix numbers;
  /// Each picture's bytes, of which it has `pixels`, and the feature that each byte stands for. That of 0 is zero.
  std::vector<const std::uint8_t*> pictures;
  Size pixels = 0;
  std::array<float, 256> levels{};

  [[nodiscard]] Size count() const { return numbers.shape(0); }
  [[nodiscard]] bool are_pictures() const { return pixels > 0; }
  /// The length of a row whose features are floats.
  [[nodiscard]] Size width() const { return padded(pixels) + numbers.shape(1); }

  /// A number of such a row.
  float operator()(Size row, Size column) const {
    if (column >= padded(pixels)) return numbers(row, column - padded(pixels));
    return column < pixels ? levels[pictures[row][column]] : 0;
  }

  /// Some of the rows, with their features as floats.
  [[nodiscard]] Matrix floats(std::span<const std::uint32_t> order) const {
    Matrix chosen = zero_matrix(order.size(), width());
    for (Size row = 0; row < order.size(); ++row) {
      float* to = &chosen(row, 0);
      for (Size pixel = 0; pixel < pixels; ++pixel) to[pixel] = levels[pictures[order[row]][pixel]];
      copy_vectors(&numbers(order[row], 0), numbers.shape(1), to + padded(pixels));
    }
    return chosen;
  }
};

}  // namespace mlp
