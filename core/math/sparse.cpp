#include "math/sparse.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "math/grid.hpp"

namespace mlp {
namespace {

using Entry = Nonzeros::Entry;
constexpr std::uint32_t kGroup = Nonzeros::kGroup;

constexpr std::uint32_t in_whole_groups(std::uint32_t count) { return (count + kGroup - 1) / kGroup * kGroup; }

/// The most vectors of a row that are held in registers at once.
constexpr Size kWidest = 8;
constexpr std::array<float, kWidest * kLanes> kZeros{};

struct Job {
  const Nonzeros* left;
  View<float> out;
  Operand right, start;
};

/// Each row of the result is the sum of the rows of `right` that the entries name, each times its entry.
struct Product {
  template <Size Width>
  static void run(const Job& given) {
    const Job job = given;
    const Entry* entries = job.left->entries();
    const Entry* group = entries;
    for (const auto [row, end] : job.left->rows()) {
      std::array<Vec, Width> sums;
      for (Size n = 0; n < Width; ++n) sums[n] = load(job.start.data + row * job.start.stride + n * kLanes);
      for (const Entry* last = entries + end; group != last; group += kGroup) {
        // With one entry at a turn, Node 20 loads a whole line before it multiplies, and runs out of registers.
#pragma GCC unroll kGroup
        for (Size k = 0; k < kGroup; ++k) {
          const Vec value(group[k].value);
          const float* line = job.right.data + group[k].offset;
          for (Size n = 0; n < Width; ++n) sums[n] += value * load(line + n * kLanes);
        }
      }
      for (Size n = 0; n < Width; ++n) store(job.out.data + row * job.out.stride + n * kLanes, sums[n]);
    }
  }
};

/// Each row of `right` is added to the rows of the result that the same row's entries name, each times its entry.
struct TransposedProduct {
  template <Size Width>
  static void run(const Job& given) {
    const Job job = given;
    const Entry* entries = job.left->entries();
    const Entry* entry = entries;
    for (const auto [row, end] : job.left->rows()) {
      std::array<Vec, Width> right;
      for (Size n = 0; n < Width; ++n) right[n] = load(job.right.data + row * job.right.stride + n * kLanes);
      for (const Entry* last = entries + end; entry != last; ++entry) {
        const Vec value(entry->value);
        float* line = job.out.data + entry->offset;
        for (Size n = 0; n < Width; ++n) store(line + n * kLanes, load(line + n * kLanes) + value * right[n]);
      }
    }
  }
};

/// Finds an entry's column. The division by the stride is a multiplication, which is exact for multiples of the stride.
auto column_finder(Size stride) {
  return [inverse = (std::uint64_t{1} << 32U) / stride + 1](const Entry& entry) {
    return static_cast<std::uint32_t>(entry.offset * inverse >> 32U);
  };
}

struct DotJob {
  const Nonzeros* wanted;
  View<float> out;
  Operand left, right, start;
};

/// The dot products that are summed side by side. One group's would wait on their own additions.
constexpr Size kDots = 2 * Size{kGroup};

/// The dot products of `left` with the columns of `right` that the entries name, each summed as `matmul` sums it.
/// Inlined or unrolled, it leaves Node 20 too few registers.
[[gnu::noinline]] std::array<float, kDots> dots_of(const float* left, const float* right, Size depth,
                                                   const Entry* entries) {
  std::array<Vec, kDots> sums;
  sums.fill(Vec(0.0F));
  for (Size at = 0; at < depth; at += kLanes) {
    for (Size n = 0; n < kDots; ++n) sums[n] += load(left + at) * load(right + entries[n].offset + at);
  }
  std::array<float, kDots> dots{};
  for (Size n = 0; n < kDots; n += kLanes) store(&dots[n], xsimd::haddp(&sums[n]));
  return dots;
}

void multiply_where_wanted(const DotJob& given) {
  const DotJob job = given;
  const auto column_of = column_finder(job.right.stride);
  const Entry* entries = job.wanted->entries();
  Size first = 0;
  for (const auto [row, end] : job.wanted->rows()) {
    float* out = &job.out(row);
    each_vector(job.out.columns,
                [&](Size at) { store(out + at, job.start.data != nullptr ? load(&job.start(row, at)) : Vec(0.0F)); });
    for (; first < end; first += kDots) {
      // The last call may take a group from beyond the row, for which the list has room.
      const auto dots = dots_of(&job.left(row), job.right.data, job.left.columns, entries + first);
      for (Size n = 0; n < std::min(kDots, end - first); ++n) {
        const Entry& entry = entries[first + n];
        if (entry.value != 0) out[column_of(entry)] += dots[n];
      }
    }
    first = end;
  }
}

/// Kernels by their width − 1.
using KernelTable = std::array<Kernel<Job>, kWidest>;

template <class Kind>
constexpr KernelTable kKernels = []<Size... Index>(std::index_sequence<Index...>) {
  return KernelTable{Kernel<Job>::of<Kind::template run<Index + 1>>()...};
}(std::make_index_sequence<kWidest>());

/// Covers a product with stretches of its columns. All rows go through one stretch while that is in the cache.
[[gnu::noinline]] void cut_into_stretches(const Job& whole, const KernelTable& kernels, Program& program) {
  const Size vectors = vectors_for(whole.out.columns);
  for (Size done = 0; done < vectors;) {
    // Stretches of nearly equal widths, since a narrow one would wait on its own additions.
    const Size stretches_left = (vectors - done + kWidest - 1) / kWidest;
    const Size width = (vectors - done + stretches_left - 1) / stretches_left;
    Job job = whole;
    job.out.data += done * kLanes;
    job.right.data += done * kLanes;
    job.start.data = whole.start.data != nullptr ? whole.start.data + done * kLanes : kZeros.data();
    program.add(kernels[width - 1], job);
    done += width;
  }
}

using Columns = xsimd::make_sized_batch_t<std::uint32_t, kLanes>;

/// For each pattern of four bits, the places of those that are set.
constexpr auto kSetBits = [] {
  std::array<std::array<std::uint32_t, kLanes>, 1U << kLanes> places{};
  for (std::uint32_t pattern = 0; pattern < places.size(); ++pattern) {
    for (std::uint32_t bits = pattern, count = 0; bits != 0; bits &= bits - 1)
      places[pattern][count++] = static_cast<std::uint32_t>(std::countr_zero(bits));
  }
  return places;
}();

/// Lists the columns in which a row is not zero, and returns the end of the list. It writes more than it keeps, since
/// a branch on each number would be a coin toss.
template <class Number>
std::uint32_t* list_nonzeros(const Number* row, Size columns, std::uint32_t* list) {
  using Numbers = xsimd::make_sized_batch_t<Number, sizeof(Vec) / sizeof(Number)>;
  Columns first(0);
  std::uint32_t column = 0;
  for (; column + Numbers::size <= columns; column += Numbers::size) {
    const auto bits = static_cast<std::uint32_t>((Numbers::load_unaligned(row + column) != Numbers(0)).mask());
    for (Size at = 0; at < Numbers::size; at += kLanes, first += Columns(kLanes)) {
      const std::uint32_t pattern = (bits >> at) % kSetBits.size();
      (first + Columns::load_unaligned(kSetBits[pattern].data())).store_unaligned(list);
      list += std::popcount(pattern);
    }
  }
  for (; column < columns; ++column) {
    *list = column;
    list += row[column] != 0 ? 1 : 0;
  }
  return list;
}

}  // namespace

/// The lists grow to what the data needs within the first blocks, and are then reused.
Nonzeros::Entry* Nonzeros::make_room(Size count) {
  if (entries_.size() < count) entries_.resize(count + count / 2);
  return entries_.data();
}

template <class RowAt, class ValueOf>
void Nonzeros::gather(Size rows, Size columns, RowAt row_at, ValueOf value_of) {
  rows_.resize(rows);
  by_column_.resize(columns);
  const std::uint32_t stride = stride_;
  std::uint32_t count = 0;
  for (std::uint32_t row = 0; row < rows; ++row) {
    const auto* numbers = row_at(row);
    const std::span listed(by_column_.data(), list_nonzeros(numbers, columns, by_column_.data()));
    Entry* entry = make_room(count + columns + kDots) + count;
    for (const std::uint32_t column : listed) *entry++ = {column * stride, value_of(numbers[column])};
    std::fill_n(entry, kGroup - 1, Entry{});
    rows_[row] = {row, count += in_whole_groups(static_cast<std::uint32_t>(listed.size()))};
  }
}

void Nonzeros::gather(Operand matrix) {
  gather(matrix.rows, matrix.columns, [=](Size row) { return matrix.data + row * matrix.stride; }, std::identity{});
}

void Nonzeros::gather(std::span<const std::uint8_t* const> rows, Size columns, const float* levels) {
  // Shuffled rows lie far apart in memory. Reading a byte of each cache line first lets all the waits overlap.
  constexpr Size kCacheLine = 64;
  for (Size at = 0; at < columns; at += kCacheLine) {
    for (const volatile std::uint8_t* row : rows) static_cast<void>(row[at]);
  }
  gather(rows.size(), columns, [=](Size row) { return rows[row]; }, [=](std::uint8_t byte) { return levels[byte]; });
}

/// A counting sort by column, which keeps the order of the rows.
void Nonzeros::transpose(const Nonzeros& matrix, Size columns) {
  const std::span given(matrix.entries(), matrix.rows_.back().end);
  const auto column_of = column_finder(matrix.stride_);
  by_column_.assign(columns, 0);
  std::uint32_t* next = by_column_.data();
  for (const Entry& entry : given) ++next[column_of(entry)];

  rows_.resize(columns);
  Entry* entries = make_room(given.size() + kGroup * (columns + 1));
  std::uint32_t filled = 0, end = 0;
  for (std::uint32_t column = 0; column < columns; ++column) {
    const std::uint32_t count = std::exchange(next[column], end);
    std::fill_n(entries + end + count, kGroup - 1, Entry{});
    rows_[filled] = {column, end += in_whole_groups(count)};
    filled += count != 0 ? 1 : 0;
  }
  rows_.resize(filled);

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

void matmul(Program& program, View<float> out, const Nonzeros& left, Operand right, Operand start) {
  cut_into_stretches({&left, out, right, start}, kKernels<Product>, program);
}

void add_transposed_product(Program& program, View<float> out, const Nonzeros& left, Operand right) {
  // Transposing `left` lets each row of the result be written only once, which repays it if there is much to add.
  constexpr Size kFewestToTranspose = 8192;
  if (right.rows * right.columns < kFewestToTranspose) {
    cut_into_stretches({&left, out, right}, kKernels<TransposedProduct>, program);
  } else {
    const auto transposed = std::make_shared<Nonzeros>(right.stride);
    program.add([transposed, given = &left, columns = out.rows] { transposed->transpose(*given, columns); });
    matmul(program, out, *transposed, right, out);
  }
}

void matmul_at(Program& program, const Nonzeros& wanted, View<float> out, Operand left, Operand right, Operand start) {
  program.add(Kernel<DotJob>::of<multiply_where_wanted>(), {&wanted, out, left, right, start});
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
