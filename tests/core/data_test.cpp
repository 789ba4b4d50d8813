#include <catch2/catch_test_macros.hpp>
#include <set>

#include "data/dataset.hpp"
#include "support.hpp"

using namespace mlp;

namespace {

template <class Check>
void for_each_point(const char* kind, Check check) {
  const Dataset dataset = experiment_of({{"data", {{"kind", kind}}}}).dataset();
  const Examples& examples = dataset.examples();
  for (Size row = 0; row < examples.targets.size(); ++row) {
    check(examples.inputs(row, 0), examples.inputs(row, examples.inputs.shape(1) - 1), examples.targets[row]);
  }
}

}  // namespace

TEST_CASE("without noise, each point has the target that its data set describes") {
  for_each_point("circle", [](double x, double y, double target) {
    const double radius = std::hypot(x, y);
    CHECK((target == 1 ? radius < 2.5 : radius >= 3.5 && radius <= 5));
  });
  for_each_point("xor", [](double x, double y, double target) {
    CHECK((target == 1) == (x * y > 0));
    CHECK(std::min(std::abs(x), std::abs(y)) >= 0.3);
  });
  for_each_point("xor_table", [](double x, double y, double target) { CHECK((target == 1) == (x != y)); });
  for_each_point("plane", [](double x, double y, double target) { CHECK(target == (x + y) / 10); });
  for_each_point("addition", [](double x, double y, double target) { CHECK(target == x + y); });
  for_each_point("parabola", [](double x, double, double target) { CHECK(target == x * x); });
  for_each_point("sine", [](double x, double, double target) { CHECK(target == std::sin(x)); });
  for_each_point("bumps", [](double x, double y, double target) {
    if (std::hypot(x - 4, y - 2.5) < 1) CHECK(target > 0.5);
    if (std::hypot(x, y - 2.5) < 1) CHECK(target < -0.5);
    if (std::abs(y) < 0.5) CHECK(target == 0);
  });
}

TEST_CASE("a table's split uses each row once, keeps class shares, and standardizes by the training rows alone") {
  Json data = {{"kind", "table"}, {"testFraction", 0.2}};
  for (int row = 0; row < 101; ++row) {
    data["inputs"].push_back({row * row, 0.1});
    data["targets"].push_back(row < 80 ? 0 : 1 + row / 100);
  }
  for (int seed = 0; seed < 10; ++seed) {
    const Dataset dataset = experiment_of({{"data", data}, {"seed", seed}}).dataset();
    std::set<std::uint32_t> rows(dataset.train().origin.begin(), dataset.train().origin.end());
    CHECK(rows.contains(100));
    rows.insert(dataset.test().origin.begin(), dataset.test().origin.end());
    CHECK(rows.size() == 101);
    CHECK(dataset.test().count() == 20);
    CHECK(std::ranges::count_if(dataset.test().origin, [](std::uint32_t row) { return row < 80; }) == 16);

    double mean = 0;
    for (const std::uint32_t row : dataset.train().origin) mean += row * row / 81.0;
    CHECK(std::abs(dataset.input_scales()[0].mean - mean) < 1e-9);
    CHECK(dataset.input_scales()[1].deviation == 1);
  }
}
