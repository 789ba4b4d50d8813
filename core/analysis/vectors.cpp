#include "analysis/vectors.hpp"

#include <numeric>

namespace mlp {

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.data(), a.data() + a.size(), b.data(), 0.0);
}

double mean_of(const Vector& values) {
  double sum = 0;
  for (const double value : values.storage()) sum += value / static_cast<double>(values.size());
  return sum;
}

Vector centred(const Vector& values) {
  const Vector shifted = values - values(0);
  return shifted - mean_of(shifted);
}

}  // namespace mlp
