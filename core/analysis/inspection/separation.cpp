#include "analysis/inspection/separation.hpp"

#include <algorithm>
#include <limits>

namespace mlp {
namespace {

/// constant + x · per_x + y · per_y
struct LinearScore {
  double constant = 0, per_x = 0, per_y = 0;

  [[nodiscard]] double at(double x, double y) const { return constant + x * per_x + y * per_y; }
  LinearScore operator-(const LinearScore& other) const {
    return {constant - other.constant, per_x - other.per_x, per_y - other.per_y};
  }
};

/// The sides of a box, each positive towards the inside.
using Box = std::array<LinearScore, 4>;

/// It is a tenth wider on each side than all that the plane holds.
Box box_around(const Projection& plane) {
  Box sides;
  for (Size axis = 0; axis < 2; ++axis) {
    double low = plane.along[axis](0), high = low;
    for (const double place : plane.along[axis].storage()) {
      low = std::min(low, place);
      high = std::max(high, place);
    }
    const double spare = 0.1 * (high > low ? high - low : 1), x = axis == 0 ? 1 : 0, y = 1 - x;
    sides[2 * axis] = {spare - low, x, y};
    sides[2 * axis + 1] = {spare + high, -x, -y};
  }
  return sides;
}

/// The lines along which two scores tie for the highest.
std::vector<Segment> separating_lines(const std::vector<LinearScore>& scores, const Box& bounds) {
  std::vector<Segment> lines;
  for (Size first = 0; first < scores.size(); ++first) {
    for (Size second = 0; second < first; ++second) {
      const auto [constant, a, b] = scores[first] - scores[second];
      const double length = a * a + b * b;
      if (length == 0) continue;
      // The two tie at (x − t b, y + t a), for any t. Each other condition cuts off one end of that line.
      const double x = -constant * a / length, y = -constant * b / length;
      double to = std::numeric_limits<double>::infinity(), from = -to;
      const auto keep_positive = [&](const LinearScore& margin) {
        const double start = margin.at(x, y), slope = margin.per_y * a - margin.per_x * b;
        if (slope > 0) from = std::max(from, -start / slope);
        if (slope < 0) to = std::min(to, -start / slope);
        if (slope == 0 && start < 0) to = -std::numeric_limits<double>::infinity();
      };
      for (const LinearScore& bound : bounds) keep_positive(bound);
      for (Size other = 0; other < scores.size(); ++other) {
        if (other != first && other != second) keep_positive(scores[first] - scores[other]);
      }
      if (from < to) lines.push_back({x - from * b, y + from * a, x - to * b, y + to * a});
    }
  }
  return lines;
}

}  // namespace

Separation separate(const Projection& plane, Size points, std::span<const Vector> sums, Operand weights,
                    double threshold) {
  const double *x = plane.along[0].data(), *y = plane.along[1].data();
  const auto count = static_cast<double>(points);
  // The first score stays the threshold if there is one output.
  const Size first = sums.size() == 1 ? 1 : 0;
  std::vector<LinearScore> scores(first + sums.size(), {threshold});
  for (Size output = 0; output < sums.size(); ++output) {
    LinearScore slope;
    for (Size unit = 0; unit < plane.directions[0].size(); ++unit) {
      const double weight = weights.rows > 0 ? weights(output, unit) : static_cast<float>(unit == output);
      slope.per_x += weight * plane.directions[0].data()[unit];
      slope.per_y += weight * plane.directions[1].data()[unit];
    }
    double rest = 0;
    for (Size point = 0; point < points; ++point) rest += sums[output].data()[point] - slope.at(x[point], y[point]);
    scores[first + output] = {rest / count, slope.per_x, slope.per_y};
  }

  double agreeing = 0;
  for (Size point = 0; point < points; ++point) {
    const auto true_score = [&](Size index) { return index < first ? threshold : sums[index - first].data()[point]; };
    Size answer = 0, shown = 0;
    for (Size other = 1; other < scores.size(); ++other) {
      if (true_score(other) > true_score(answer)) answer = other;
      if ((scores[other] - scores[shown]).at(x[point], y[point]) > 0) shown = other;
    }
    if (answer == shown) ++agreeing;
  }
  // Each direction has a length of 1 or 0, and they are at right angles.
  const double dimensions =
      dot(plane.directions[0], plane.directions[0]) + dot(plane.directions[1], plane.directions[1]);
  const bool is_exact = dimensions > static_cast<double>(plane.directions[0].size()) - 0.5;
  return {separating_lines(scores, box_around(plane)), is_exact, agreeing / count};
}

}  // namespace mlp
