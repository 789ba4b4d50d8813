#include "math/product.hpp"

#include <catch2/catch_test_macros.hpp>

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
