#pragma once

// A table whose columns are pixels. If they are all whole numbers from 0 to 255, it is kept at a byte a pixel.

#include "data/data_spec.hpp"
#include "experiment/field.hpp"

namespace mlp {

namespace limits {
inline constexpr Size kPictureSide = 128;
/// Of a table whose rows are base64.
inline constexpr Size kPixels = 80'000'000;
}  // namespace limits

std::optional<Image> read_image(const Field& field);

/// The inputs of pictures, without their targets. Each row is a list of numbers, or its bytes in base64.
Examples read_pictures(const Field& inputs, Image image);

/// The bytes of a table's pictures, which lie in one block. Empty for any other table.
std::span<const std::uint8_t> pixels_of(const Examples& table);

/// Lists of numbers while they are within the limit of any table, and base64 beyond it.
Json pictures_to_json(const Examples& table);

}  // namespace mlp
