#include "analysis/comparison/statistics.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace mlp;

TEST_CASE("Wilson's interval has the published values") {
  // Newcombe (1998), table II.
  const Interval usual = wilson_interval(81, 263);
  CHECK(std::abs(usual.low - 0.2553) < 1e-4);
  CHECK(std::abs(usual.high - 0.3662) < 1e-4);
  CHECK(wilson_interval(0, 20).low == 0);
  CHECK(std::abs(wilson_interval(0, 20).high - 0.1611) < 1e-4);
}

TEST_CASE("the sign test is exact, two-sided, and holds on many pairs") {
  CHECK(std::abs(sign_test(9, 1) - 22.0 / 1024) < 1e-12);
  CHECK(sign_test(1, 9) == sign_test(9, 1));
  CHECK(sign_test(0, 0) == 1);
  CHECK(sign_test(5, 5) == 1);
  // Two standard deviations from the mean, where the normal curve gives 0.0466 with the continuity correction.
  CHECK(std::abs(sign_test(5100, 4900) - 0.0466) < 1e-4);
}

TEST_CASE("a quantile interpolates, and is infinite only where infinite values reach it") {
  const double infinity = std::numeric_limits<double>::infinity();
  CHECK(quantile({1, 2, 4, 8}, 0.5) == 3);
  CHECK(quantile({1, 2, infinity}, 0.5) == 2);
  CHECK(quantile({1, infinity, infinity}, 0.75) == infinity);
}
