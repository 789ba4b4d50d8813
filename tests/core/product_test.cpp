#include "math/product.hpp"

#include <catch2/catch_test_macros.hpp>
#include <xtensor/core/xmath.hpp>
#include <xtensor/views/xview.hpp>

#include "base/random.hpp"
#include "math/tensor.hpp"

using namespace mlp;

namespace {

/// A matrix with zeros in its padding, and none to spare, so that ASan sees any step outside it.
struct Operand {
  Matrix stored;
  Size columns;

  Operand(Size rows, Size columns, Random& random) : stored(zero_matrix(rows, padded(columns))), columns(columns) {
    for (float& value : xt::view(stored, xt::all(), xt::range(0, columns)))
      value = static_cast<float>(random.within(1));
  }

  [[nodiscard]] Matrix plain() const { return xt::view(stored, xt::all(), xt::range(0, columns)); }
  [[nodiscard]] Lines<const float> lines() const { return {stored.data(), stored.shape(1)}; }
  [[nodiscard]] Lines<float> target() { return {stored.data(), stored.shape(1)}; }
  [[nodiscard]] Scalars scalars() const { return {stored.data(), stored.shape(1), 1}; }
};

template <class Check>
void at_awkward_sizes(Check check) {
  Random random(7, Stream::data);
  for (const Size lines : {1U, 2U, 3U, 4U, 5U, 7U, 9U}) {
    for (const Size length : {1U, 2U, 3U, 4U, 7U, 11U, 16U, 21U, 37U}) {
      for (const Size depth : {1U, 2U, 3U, 4U, 5U, 8U, 11U, 13U, 18U, 331U}) {
        CAPTURE(lines, length, depth);
        check(Extent{lines, length, depth}, random);
      }
    }
  }
}

/// Sums of up to 331 terms within ±4, in another order.
bool agrees(const Matrix& actual, const Matrix& expected) { return xt::allclose(actual, expected, 1e-5, 5e-5); }

auto by_line(const Matrix& left) { return xt::view(left, xt::all(), xt::all(), xt::newaxis()); }

}  // namespace

TEST_CASE("matmul agrees with plain xtensor") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Operand left(extent.lines, extent.depth, random);
    const Operand right(extent.depth, extent.length, random);
    Operand fresh(extent.lines, extent.length, random);
    Operand added(extent.lines, extent.length, random);
    const Matrix before = added.plain();
    Products products;
    products.add_matmul(fresh.target(), {}, left.scalars(), right.lines(), extent);
    products.add_matmul(added.target(), added.lines(), left.scalars(), right.lines(), extent);
    products.run();

    const Matrix expected = xt::sum(by_line(left.plain()) * right.plain(), {1});
    CHECK(agrees(fresh.plain(), expected));
    CHECK(agrees(added.plain(), before + expected));
  });
}

TEST_CASE("matmul by a transpose agrees with plain xtensor") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Operand left(extent.lines, extent.depth, random);
    const Operand right(extent.length, extent.depth, random);
    Operand out(extent.lines, extent.length, random);
    const Matrix before = out.plain();
    Products products;
    products.add_matmul_transposed(out.target(), out.lines(), left.lines(), right.lines(), extent);
    products.run();

    CHECK(agrees(out.plain(), before + xt::sum(by_line(left.plain()) * xt::transpose(right.plain()), {1})));
  });
}

TEST_CASE("squared distances agree with plain xtensor") {
  at_awkward_sizes([](Extent extent, Random& random) {
    const Operand left(extent.lines, extent.depth, random);
    const Operand right(extent.depth, extent.length, random);
    Operand out(extent.lines, extent.length, random);
    Products products;
    products.add_distances(out.target(), left.scalars(), right.lines(), extent);
    products.run();

    CHECK(agrees(out.plain(), xt::sum(xt::square(by_line(left.plain()) - right.plain()), {1})));
  });
}
