#include "math/sparse.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "math/grid.hpp"

namespace mlp {
namespace {

/// The most vectors of a row that are summed in registers at once.
constexpr Size kWidest = 8;
constexpr std::array<float, kWidest * kLanes> kZeros{};

struct Job {
  const Nonzeros* left;
  View<float> out;
  Operand right, start;
  /// How many stretches of the same width it does, side by side.
  Size stretches;
};

/// Each row of the result is the sum of the rows of `right` that the entries name, each times its entry.
template <Size Width>
void add_rows(const Job& given) {
  const Job job = given;
  const Nonzeros::Entry* entries = job.left->entries();
  const Nonzeros::Entry* first = entries;
  for (const auto [row, end] : job.left->rows()) {
    const Nonzeros::Entry* last = entries + end;
    const float* start = job.start.data + row * job.start.stride;
    const float* right = job.right.data;
    float* out = job.out.data + row * job.out.stride;
    Size stretches = job.stretches;
    do {
      std::array<Vec, Width> sums;
      for (Size n = 0; n < Width; ++n) sums[n] = load(start + n * kLanes);
      for (const Nonzeros::Entry* entry = first; entry != last; ++entry) {
        const Vec value(entry->value);
        const float* line = right + entry->offset;
        for (Size n = 0; n < Width; ++n) sums[n] += value * load(line + n * kLanes);
      }
      for (Size n = 0; n < Width; ++n) store(out + n * kLanes, sums[n]);
      start += Width * kLanes;
      right += Width * kLanes;
      out += Width * kLanes;
    } while (--stretches != 0);
    first = last;
  }
}

constexpr auto kKernels = []<Size... Index>(std::index_sequence<Index...>) {
  return std::array{Kernel<Job>::of<add_rows<Index + 1>>()...};
}(std::make_index_sequence<kWidest>());

using Bytes = xsimd::make_sized_batch_t<std::uint8_t, 16>;

/// A bit for each of up to 64 bytes that is not zero.
std::uint64_t nonzero_bits(const std::uint8_t* bytes, Size count) {
  std::uint64_t bits = 0;
  Size at = 0;
  for (; at + Bytes::size <= count; at += Bytes::size)
    bits |= (Bytes::load_unaligned(bytes + at) != Bytes(0)).mask() << at;
  for (; at < count; ++at) bits |= static_cast<std::uint64_t>(bytes[at] != 0) << at;
  return bits;
}

}  // namespace

/// The lists grow to what the data needs within the first blocks, and are then reused.
Nonzeros::Entry* Nonzeros::make_room(Size count) {
  if (entries_.size() < count) entries_.resize(count + count / 2);
  return entries_.data();
}

void Nonzeros::gather(Operand matrix) {
  rows_.resize(matrix.rows);
  Entry* entries = make_room(matrix.rows * matrix.columns);
  const Size step = matrix.row_major ? 1 : matrix.stride;
  const std::uint32_t stride = stride_;
  const auto end = static_cast<std::uint32_t>(matrix.columns) * stride;
  std::uint32_t count = 0;
  for (std::uint32_t row = 0; row < matrix.rows; ++row) {
    const float* number = &matrix(row);
    // Each number is written and only kept if it is not zero, since a branch on that would be a coin toss.
    for (std::uint32_t offset = 0; offset != end; offset += stride, number += step) {
      entries[count] = {offset, *number};
      count += std::bit_cast<std::uint32_t>(*number) << 1U != 0 ? 1 : 0;
    }
    rows_[row] = {row, count};
  }
}

void Nonzeros::gather(std::span<const std::uint8_t* const> rows, Size columns, const float* levels) {
  constexpr Size kBits = 64;
  rows_.resize(rows.size());
  const std::uint32_t stride = stride_;
  std::uint32_t count = 0;
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    Entry* entries = make_room(count + columns);
    const std::uint8_t* bytes = rows[row];
    for (std::uint32_t first = 0; first < columns; first += kBits) {
      for (auto bits = nonzero_bits(bytes + first, std::min(kBits, columns - first)); bits != 0; bits &= bits - 1) {
        const std::uint32_t column = first + static_cast<std::uint32_t>(std::countr_zero(bits));
        entries[count++] = {column * stride, levels[bytes[column]]};
      }
    }
    rows_[row] = {row, count};
  }
}

/// A counting sort by column, which keeps the order of the rows.
void Nonzeros::transpose(const Nonzeros& matrix, Size columns) {
  const std::span given(matrix.entries(), matrix.rows_.back().end);
  // offset / stride as a multiplication. It is exact, because each offset is a multiple of the stride.
  const std::uint64_t inverse = (std::uint64_t{1} << 32U) / matrix.stride_ + 1;
  const auto column_of = [=](const Entry& entry) { return static_cast<std::uint32_t>(entry.offset * inverse >> 32U); };
  counts_.assign(columns, 0);
  std::uint32_t* next = counts_.data();
  for (const Entry& entry : given) ++next[column_of(entry)];

  rows_.resize(columns);
  std::uint32_t filled = 0, end = 0;
  for (std::uint32_t column = 0; column < columns; ++column) {
    const std::uint32_t count = std::exchange(next[column], end);
    rows_[filled] = {column, end += count};
    filled += count != 0 ? 1 : 0;
  }
  rows_.resize(filled);

  Entry* entries = make_room(given.size());
  const Entry* entry = given.data();
  for (const Row row : matrix.rows_) {
    const std::uint32_t offset = row.index * stride_;
    for (const Entry* last = given.data() + row.end; entry != last; ++entry)
      entries[next[column_of(*entry)]++] = {offset, entry->value};
  }
}

float density_of(Operand matrix) {
  IntVec count(0);
  each_vector(matrix.rows * matrix.stride, [&](Size at) {
    // A true lane is −1 as a whole number.
    count -= xsimd::bitwise_cast<std::int32_t>(xsimd::bitwise_cast(load(matrix.data + at) != Vec(0.0F)));
  });
  return static_cast<float>(xsimd::reduce_add(count)) / static_cast<float>(matrix.rows * matrix.columns);
}

void matmul(Program& program, View<float> out, const Nonzeros& left, Operand right, Operand start,
            bool is_right_small) {
  const Size vectors = vectors_for(out.columns);
  for (Size done = 0; done < vectors;) {
    // Stretches of nearly equal widths, since a narrow one would wait on its own additions.
    const Size stretches_left = (vectors - done + kWidest - 1) / kWidest;
    const Size width = (vectors - done + stretches_left - 1) / stretches_left;
    const Size alike = vectors - done - stretches_left * (width - 1);
    // A large `right` is gone through one stretch at a time, so that all rows find that stretch in the cache.
    Job job{&left, out, right, start, is_right_small && start.data != nullptr ? alike : 1};
    job.out.data += done * kLanes;
    job.right.data += done * kLanes;
    job.start.data = start.data != nullptr ? start.data + done * kLanes : kZeros.data();
    program.add(kKernels[width - 1], job);
    done += width * job.stretches;
  }
}

void transpose(Program& program, View<float> out, Operand matrix) {
  program.add([=] {
    for (Size row = 0; row < matrix.rows; row += kLanes) {
      std::array<const float*, kLanes> from{};
      for (Size lane = 0; lane < kLanes; ++lane) from[lane] = &matrix(std::min(row + lane, matrix.rows - 1));
      transpose_columns(from, 0, matrix.columns, out.data + row, out.stride);
    }
  });
}

}  // namespace mlp
