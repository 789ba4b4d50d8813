#include "analysis/inspection/strokes.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace mlp {
namespace {

/// As shares of the picture's side: the box that a drawing fills, and the width of a typical stroke in MNIST.
constexpr double kBox = 20.0 / 28, kPen = 2.5 / 28;

struct Spot {
  double x, y;
};

struct Segment {
  Spot from, to;

  [[nodiscard]] double distance_to(Spot spot) const {
    const Spot along{to.x - from.x, to.y - from.y}, off{spot.x - from.x, spot.y - from.y};
    const double squared = along.x * along.x + along.y * along.y;
    const double share = squared > 0 ? std::clamp((off.x * along.x + off.y * along.y) / squared, 0.0, 1.0) : 0;
    const Spot gap{off.x - share * along.x, off.y - share * along.y};
    return std::sqrt(gap.x * gap.x + gap.y * gap.y);
  }
};

/// In pixels, and centred on the picture. The pen's own width counts towards the box.
std::vector<Segment> fitted_segments(const std::vector<Stroke>& strokes, Spot size, double pen) {
  std::vector<Segment> segments;
  Spot low{limits::kNumber, limits::kNumber}, high{-limits::kNumber, -limits::kNumber};
  for (const Stroke& stroke : strokes) {
    for (Size at = 0; at + 1 < stroke.size(); at += 2) {
      const Spot spot{stroke[at], stroke[at + 1]};
      segments.push_back({at > 0 ? segments.back().to : spot, spot});
      low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
      high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
    }
  }
  const Spot room{std::max(1.0, kBox * size.x - pen), std::max(1.0, kBox * size.y - pen)};
  const double per_pixel = std::max((high.x - low.x) / room.x, (high.y - low.y) / room.y);
  const auto fit = [&](Spot spot) {
    const double unit = per_pixel > 0 ? per_pixel : 1;
    return Spot{(spot.x - (low.x + high.x) / 2) / unit + size.x / 2,
                (spot.y - (low.y + high.y) / 2) / unit + size.y / 2};
  };
  for (Segment& segment : segments) segment = {fit(segment.from), fit(segment.to)};
  return segments;
}

Spot corner_of(Size pixel, Image image) {
  const Size row = pixel / image.width;
  return {static_cast<double>(pixel % image.width), static_cast<double>(row)};
}

/// A pixel's ink is about the share of it that the pen covers.
std::vector<float> ink_of(const std::vector<Segment>& segments, Image image, double pen, Spot shift) {
  std::vector<float> pixels(image.width * image.height);
  for (Size pixel = 0; pixel < pixels.size(); ++pixel) {
    const Spot corner = corner_of(pixel, image), centre{corner.x + 0.5 - shift.x, corner.y + 0.5 - shift.y};
    double nearest = limits::kNumber;
    for (const Segment& segment : segments) nearest = std::min(nearest, segment.distance_to(centre));
    pixels[pixel] = static_cast<float>(std::clamp(pen / 2 + 0.5 - nearest, 0.0, 1.0));
  }
  return pixels;
}

}  // namespace

std::vector<float> picture_of_strokes(const std::vector<Stroke>& strokes, Image image) {
  const Spot size{static_cast<double>(image.width), static_cast<double>(image.height)};
  const double pen = std::max(1.0, kPen * std::min(size.x, size.y));
  const std::vector<Segment> segments = fitted_segments(strokes, size, pen);
  std::vector<float> boxed = ink_of(segments, image, pen, {0, 0});
  double mass = 0;
  Spot moment{0, 0};
  for (Size pixel = 0; pixel < boxed.size(); ++pixel) {
    const Spot corner = corner_of(pixel, image);
    mass += boxed[pixel];
    moment = {moment.x + boxed[pixel] * corner.x, moment.y + boxed[pixel] * corner.y};
  }
  if (mass == 0) return boxed;
  // In MNIST the centre of mass lies in the pixel at (14, 14), counted from 0.
  const Spot shift{std::round(std::floor(size.x / 2) - moment.x / mass),
                   std::round(std::floor(size.y / 2) - moment.y / mass)};
  return ink_of(segments, image, pen, shift);
}

}  // namespace mlp
