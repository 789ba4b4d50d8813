#pragma once

#include <array>

#include "math/simd.hpp"

namespace mlp {

/// What the four lanes of a vector hold.
enum class Lanes : std::uint8_t {
  /// Four rows of one unit, stored [unit][row]: full however narrow the layer.
  rows,
  /// Four units of one row, stored [row][unit]: full however small the batch.
  units,
};

/// One vector of a grid.
template <Lanes Across>
struct Cell {
  Size at, unit, row;

  Vec of_unit(const float* by_unit) const { return Across == Lanes::units ? load(by_unit + unit) : Vec(by_unit[unit]); }
  Vec of_row(const float* by_row) const { return Across == Lanes::rows ? load(by_row + row) : Vec(by_row[row]); }
};

/// Where a layer's value for each unit and row lies in a buffer: in lines, each padded to whole vectors.
struct Grid {
  Lanes lanes;
  Size units, rows;

  [[nodiscard]] Size lines() const { return lanes == Lanes::rows ? units : rows; }
  [[nodiscard]] Size line_length() const { return lanes == Lanes::rows ? rows : units; }
  [[nodiscard]] Size stride() const { return padded(line_length()); }
  [[nodiscard]] Size size() const { return lines() * stride(); }
  [[nodiscard]] Size at(Size unit, Size row) const {
    return lanes == Lanes::rows ? unit * padded(rows) + row : row * padded(units) + unit;
  }

  /// Which of a cell's lanes are not padding.
  template <Lanes Across>
  [[nodiscard]] Vec::batch_bool_type holds(Cell<Across> cell) const {
    const auto left = static_cast<std::int32_t>(Across == Lanes::rows ? rows - cell.row : units - cell.unit);
    return xsimd::batch_bool_cast<float>(IntVec(0, 1, 2, 3) < IntVec(left));
  }

  template <class Visit>
  void each_cell(Visit visit) const {
    const Size unit_count = units;
    const Size row_count = rows;
    Size offset = 0;
    if (lanes == Lanes::rows) {
      for (Size unit = 0; unit < unit_count; ++unit) {
        for (Size row = 0; row < row_count; row += kLanes, offset += kLanes)
          visit(Cell<Lanes::rows>{offset, unit, row});
      }
    } else {
      for (Size row = 0; row < row_count; ++row) {
        for (Size unit = 0; unit < unit_count; unit += kLanes, offset += kLanes)
          visit(Cell<Lanes::units>{offset, unit, row});
      }
    }
  }

  /// by_row[row] = the row's values, combined in the order of the units whichever way they are stored.
  template <class Combine>
  void fold_units(const float* values, float* by_row, Combine combine) const {
    if (lanes == Lanes::rows) {
      const Size step = padded(rows);
      for (Size row = 0; row < rows; row += kLanes) {
        Vec total = load(values + row);
        for (Size unit = 1; unit < units; ++unit) total = combine(total, load(values + unit * step + row));
        store(by_row + row, total);
      }
    } else {
      for (Size row = 0; row < rows; ++row, values += padded(units)) {
        Vec total(values[0]);
        for (Size unit = 1; unit < units; ++unit) total = combine(total, Vec(values[unit]));
        by_row[row] = total.get(0);
      }
    }
  }

  /// by_unit[unit] += the sum over the rows of term(offset of a vector). The term must be zero in the padding.
  template <class Term>
  void add_rows(float* by_unit, Term term) const {
    const Size step = stride();
    if (lanes == Lanes::rows) {
      for (Size unit = 0; unit < units; ++unit) {
        Vec total = term(unit * step);
        for (Size row = kLanes; row < step; row += kLanes) total += term(unit * step + row);
        by_unit[unit] += xsimd::reduce_add(total);
      }
    } else {
      for (Size unit = 0; unit < step; unit += kLanes) {
        Vec total = load(by_unit + unit);
        for (Size row = 0; row < rows; ++row) total += term(row * step + unit);
        store(by_unit + unit, total);
      }
    }
  }
};

/// Turns `count` columns of four rows into a vector for each column, `stride` floats apart.
inline void transpose_columns(const std::array<const float*, kLanes>& rows, Size first, Size count, float* to,
                              Size stride) {
  for (Size column = first, end = first + count; column < end; column += kLanes) {
    std::array<Vec, kLanes> square{load(rows[0] + column), load(rows[1] + column), load(rows[2] + column),
                                   load(rows[3] + column)};
    xsimd::transpose(square.data(), square.data() + kLanes);
    for (Size lane = 0; lane < kLanes && column + lane < end; ++lane, to += stride) store(to, square[lane]);
  }
}

}  // namespace mlp
