#include "data/features.hpp"

#include <algorithm>
#include <array>

namespace mlp {
namespace {

constexpr std::array kPlaneFeatures{
    PlaneFeature{"x1", "x₁", "The first input.", 1},
    PlaneFeature{"x2", "x₂", "The second input.", 2},
    PlaneFeature{"x1^2", "x₁²", "The first input, squared.", 1},
    PlaneFeature{"x2^2", "x₂²", "The second input, squared.", 2},
    PlaneFeature{"x1*x2", "x₁x₂", "The product of the inputs.", 2},
    PlaneFeature{"sin(x1)", "sin x₁", "The sine of the first input.", 1},
    PlaneFeature{"sin(x2)", "sin x₂", "The sine of the second input.", 2},
};

}  // namespace

std::span<const PlaneFeature> plane_features() { return kPlaneFeatures; }

std::string Feature::compact() const {
  std::string letters = name;
  std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '\t'; });
  return letters;
}

const PlaneFeature* Feature::example() const {
  const auto found = std::ranges::find(kPlaneFeatures, std::string_view(compact()), &PlaneFeature::name);
  return found != kPlaneFeatures.end() ? &*found : nullptr;
}

void Feature::refuse_row(const std::string& path, Size row, const double* inputs) const {
  throw Refusal(text({path, "[", std::to_string(row), "]"}),
                text({"the feature ", name, " ", derived->undefined_at(inputs)}));
}

Feature column_feature(Size column) { return {.name = "x" + std::to_string(column + 1), .column = column}; }

Feature parse_feature(const std::string& source, Size inputs, const std::string& path) {
  Feature feature{.name = source, .derived = std::make_shared<Formula>(source, Vocabulary{.inputs = inputs}, path)};
  const std::vector<Size> columns = feature.derived->variables();
  if (columns.empty()) throw Refusal(path, "a feature must use an input, such as x1");
  Feature plain = column_feature(columns.front());
  return feature.compact() == plain.name ? plain : feature;
}

}  // namespace mlp
