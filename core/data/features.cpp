#include "data/features.hpp"

#include <array>
#include <cmath>

namespace mlp {
namespace {

constexpr std::array kPlaneFeatures{
    PlaneFeature{"x1", "x₁", "The first input.", 1, [](const double* x) { return x[0]; }},
    PlaneFeature{"x2", "x₂", "The second input.", 2, [](const double* x) { return x[1]; }},
    PlaneFeature{"x1^2",
                 "x₁²",
                 "The first input, squared.",
                 1,
                 [](const double* x) { return x[0] * x[0]; },
                 {"Mul(x1, x1)", "x1**2", "x1 ** 2"}},
    PlaneFeature{"x2^2",
                 "x₂²",
                 "The second input, squared.",
                 2,
                 [](const double* x) { return x[1] * x[1]; },
                 {"Mul(x2, x2)", "x2**2", "x2 ** 2"}},
    PlaneFeature{"x1*x2",
                 "x₁x₂",
                 "The product of the inputs.",
                 2,
                 [](const double* x) { return x[0] * x[1]; },
                 {"Mul(x1, x2)", "x1 * x2", "x1 * x2"}},
    PlaneFeature{"sin(x1)",
                 "sin x₁",
                 "The sine of the first input.",
                 1,
                 [](const double* x) { return std::sin(x[0]); },
                 {"Sin(x1)", "np.sin(x1)", "Math.sin(x1)"}},
    PlaneFeature{"sin(x2)",
                 "sin x₂",
                 "The sine of the second input.",
                 2,
                 [](const double* x) { return std::sin(x[1]); },
                 {"Sin(x2)", "np.sin(x2)", "Math.sin(x2)"}},
};

}  // namespace

std::span<const PlaneFeature> plane_features() { return kPlaneFeatures; }

Feature column_feature(Size column) { return {.name = "x" + std::to_string(column + 1), .column = column}; }

}  // namespace mlp
