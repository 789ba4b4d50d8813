#include "math/functions.hpp"

#include <bit>
#include <catch2/catch_test_macros.hpp>

using namespace mlp;

namespace {

/// Visits floats of either sign with every exponent, from the denormal ones to the largest. The stride is prime,
/// so the mantissas vary too.
template <class Visit>
void across_all_floats(Visit visit) {
  constexpr std::uint32_t kInfinity = 0x7F800000;
  constexpr std::uint32_t kStride = 16381;
  for (std::uint32_t bits = 0; bits < kInfinity; bits += kStride) {
    visit(std::bit_cast<float>(bits));
    visit(-std::bit_cast<float>(bits));
  }
  visit(std::numeric_limits<float>::max());
  visit(std::numeric_limits<float>::lowest());
}

/// The worst of |error| / (|exact| + floor): relative error, but absolute where the result is below `floor`.
template <class Fast, class Exact>
double worst_error(Fast fast, Exact exact, double floor) {
  double worst = 0;
  across_all_floats([&](float x) {
    const double wanted = exact(static_cast<double>(x));
    const double error = std::abs(fast(Vec(x)).get(0) - wanted) / (std::abs(wanted) + floor);
    // Written so that NaN is kept.
    if (!(error <= worst) && !std::isnan(worst)) worst = error;
  });
  return worst;
}

/// Results below about 1e-17 are taken as zero.
constexpr double kFlushed = 1e-11;

double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

}  // namespace

TEST_CASE("tanh is within 5e-7 of the truth, relatively, and never leaves ±1") {
  CHECK(worst_error(fast::tanh, [](double x) { return std::tanh(x); }, 1e-36) < 5e-7);
  float largest = 0;
  across_all_floats([&](float x) { largest = std::max(largest, std::abs(fast::tanh(Vec(x)).get(0))); });
  CHECK(largest == 1.0F);
}

TEST_CASE("the functions built on exp are within 4e-6, relatively, far into their tails") {
  const double cap = fast::kLargestPower * std::numbers::ln2;
  CHECK(worst_error(fast::exp, [&](double x) { return std::exp(std::min(x, cap)); }, kFlushed) < 4e-6);
  CHECK(worst_error([](Vec x) { return fast::Sigmoid(x).value; }, sigmoid, kFlushed) < 4e-6);
  CHECK(worst_error([](Vec x) { return fast::Sigmoid(x).slope(); }, [](double x) { return sigmoid(x) * sigmoid(-x); },
                    kFlushed) < 4e-6);
  CHECK(worst_error(
            fast::softplus, [](double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }, kFlushed) <
        4e-6);
  CHECK(worst_error([](Vec x) { return fast::expm1(-xsimd::abs(x)); },
                    [](double x) { return std::expm1(-std::abs(x)); }, 1e-36) < 1e-6);
}

TEST_CASE("a formula's exp and log are within 1e-5 and 5e-7, relatively, and say where they have no finite value") {
  const auto capped = [](Vec x) { return fast::unbounded_exp(xsimd::min(x, Vec(86.0F))); };
  CHECK(worst_error(capped, [](double x) { return std::exp(std::min(x, 86.0)); }, kFlushed) < 1e-5);
  constexpr float kLeast = std::numeric_limits<float>::min();
  CHECK(worst_error([](Vec x) { return fast::log(xsimd::max(x, Vec(kLeast))); },
                    [](double x) { return std::log(std::max(x, double{kLeast})); }, 1e-36) < 5e-7);
  CHECK(fast::unbounded_exp(Vec(89.0F)).get(0) == fast::kInfinity);
  CHECK(fast::log(Vec(0.0F)).get(0) == -fast::kInfinity);
  CHECK(fast::log(Vec(fast::kInfinity)).get(0) == fast::kInfinity);
  CHECK(std::isnan(fast::log(Vec(-1.0F)).get(0)));
}

TEST_CASE("the normal distribution, sine and cosine are within 5e-7, absolutely") {
  const auto density = [](double x) { return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi); };
  CHECK(worst_error([](Vec x) { return fast::Normal(x).cumulative; },
                    [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }, 1) < 5e-7);
  CHECK(worst_error([](Vec x) { return fast::Normal(x).density; }, density, 1) < 5e-7);
  CHECK(worst_error([](Vec x) { return fast::Wave(x).sin; }, [](double x) { return std::sin(x); }, 1) < 5e-7);
  CHECK(worst_error([](Vec x) { return fast::Wave(x).cos; }, [](double x) { return std::cos(x); }, 1) < 5e-7);
}
