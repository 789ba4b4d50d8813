#include "math/product.hpp"

#include <catch2/catch_test_macros.hpp>

#include "math/sparse.hpp"
#include "plain.hpp"

using namespace mlp;

namespace {

struct Extent {
  Size rows, columns, depth;
};

template <class Check>
void at_awkward_sizes(Check check) {
  Random random(7, Stream::data);
  for (const Size rows : {1U, 2U, 3U, 4U, 5U, 7U, 9U}) {
    for (const Size columns : {1U, 2U, 3U, 4U, 7U, 11U, 16U, 21U, 37U}) {
      for (const Size depth : {1U, 2U, 3U, 4U, 5U, 8U, 11U, 13U, 18U, 331U}) {
        CAPTURE(rows, columns, depth);
        check(Extent{rows, columns, depth}, random);
      }
    }
  }
}

/// A row-major matrix with zeros in its padding, and none to spare, so that ASan sees any step outside it.
struct Stored {
  Matrix numbers;
  View<float> view;

  Stored(Size rows, Size columns, Random& random)
      : numbers(zero_matrix(rows, padded(columns))), view{numbers.data(), rows, columns, padded(columns)} {
    fill_at_random(view, random);
  }
};

}  // namespace

TEST_CASE("matmul agrees with plain xtensor") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Stored left(extent.rows, extent.depth, random);
    const Stored right(extent.depth, extent.columns, random);
    const Stored fresh(extent.rows, extent.columns, random);
    const Stored added(extent.rows, extent.columns, random);
    const Matrix before = plain(added.view);
    Program program;
    matmul(program, fresh.view, left.view, right.view);
    // The same product, written for a column-major result.
    const View<float> out = added.view.transposed();
    matmul(program, out, right.view.transposed(), left.view.transposed(), out);
    program.run();

    const Matrix expected = dot(plain(left.view), plain(right.view));
    CHECK(agrees(fresh.view, expected));
    CHECK(agrees(added.view, before + expected));
  });
}

TEST_CASE("matmul by a transpose agrees with plain xtensor") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Stored left(extent.rows, extent.depth, random);
    const Stored right(extent.columns, extent.depth, random);
    const Stored out(extent.rows, extent.columns, random);
    const Matrix before = plain(out.view);
    Program program;
    matmul(program, out.view, left.view, right.view.transposed(), out.view);
    program.run();

    CHECK(agrees(out.view, before + dot(plain(left.view), xt::transpose(plain(right.view)))));
  });
}

TEST_CASE("squared distances agree with plain xtensor") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Stored left(extent.rows, extent.depth, random);
    const Stored right(extent.depth, extent.columns, random);
    const Stored out(extent.rows, extent.columns, random);
    Program program;
    squared_distances(program, out.view, left.view, right.view);
    program.run();

    CHECK(agrees(
        out.view,
        xt::sum(xt::square(xt::view(plain(left.view), xt::all(), xt::all(), xt::newaxis()) - plain(right.view)), {1})));
  });
}

TEST_CASE("a product that skips zeros has the bits of the one that does not") {
  const auto check = [](Extent extent, Random& random) {
    const Stored left(extent.rows, extent.depth, random);
    for (Size at = 0; at < extent.rows * extent.depth; ++at) {
      if (random.unit() < 0.7) left.view(at / extent.depth, at % extent.depth) = 0;
    }
    const Stored right(extent.depth, extent.columns, random);
    const Stored dense(extent.rows, extent.columns, random), sparse(extent.rows, extent.columns, random);
    const Stored dense_sum(extent.depth, extent.columns, random), sparse_sum(extent.depth, extent.columns, random);
    std::copy_n(dense_sum.view.data, extent.depth * dense_sum.view.stride, sparse_sum.view.data);
    Nonzeros by_row(right.view.stride), for_sum(sparse_sum.view.stride);
    by_row.gather(left.view);
    for_sum.gather(left.view);
    Program program;
    matmul(program, dense.view, left.view, right.view);
    matmul(program, sparse.view, by_row, right.view);
    matmul(program, dense_sum.view, left.view.transposed(), dense.view, dense_sum.view);
    add_transposed_product(program, sparse_sum.view, for_sum, dense.view);
    program.run();

    CHECK(plain(sparse.view) == plain(dense.view));
    CHECK(plain(sparse_sum.view) == plain(dense_sum.view));
  };
  at_awkward_sizes(check);
  // Large enough that the list is transposed.
  Random random(7, Stream::data);
  for (const Size depth : {1U, 5U, 331U}) check({.rows = 63, .columns = 141, .depth = depth}, random);
}

TEST_CASE("a product at some places has the bits of the whole product there, and its start elsewhere") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Stored left(extent.rows, extent.depth, random), right(extent.columns, extent.depth, random);
    const Stored places(extent.rows, extent.columns, random), start(extent.rows, extent.columns, random);
    for (Size at = 0; at < extent.rows * extent.columns; ++at) {
      if (random.unit() < 0.4) places.view(at / extent.columns, at % extent.columns) = 0;
    }
    const Stored whole(extent.rows, extent.columns, random), some(extent.rows, extent.columns, random);
    Nonzeros wanted(right.view.stride);
    wanted.gather(places.view);
    Program program;
    matmul(program, whole.view, left.view, right.view.transposed(), start.view);
    matmul_at(program, wanted, some.view, left.view, right.view.transposed(), start.view);
    program.run();

    const Matrix expected = xt::where(xt::equal(plain(places.view), 0), plain(start.view), plain(whole.view));
    CHECK(plain(some.view) == expected);
  });
}
