#include "experiment/pictures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace mlp {
namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned kBitsPerLetter = 6, kBitsPerByte = 8, kNoLetter = 64;

constexpr auto kLetterValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kNoLetter);
  for (Size at = 0; at < kAlphabet.size(); ++at)
    values[static_cast<std::uint8_t>(kAlphabet[at])] = static_cast<std::uint8_t>(at);
  return values;
}();

/// Returns false unless the text is base64 for exactly so many bytes.
bool decode(std::string_view text, std::span<std::uint8_t> bytes) {
  text = text.substr(0, text.find_last_not_of('=') + 1);
  if (text.size() != (bytes.size() * kBitsPerByte + kBitsPerLetter - 1) / kBitsPerLetter) return false;
  unsigned bits = 0, held = 0;
  std::uint8_t* next = bytes.data();
  for (const char letter : text) {
    const unsigned value = kLetterValues[static_cast<std::uint8_t>(letter)];
    if (value == kNoLetter) return false;
    bits = bits << kBitsPerLetter | value;
    held += kBitsPerLetter;
    if (held < kBitsPerByte) continue;
    held -= kBitsPerByte;
    *next++ = static_cast<std::uint8_t>(bits >> held);
  }
  return true;
}

std::string encode(std::span<const std::uint8_t> bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  unsigned bits = 0, held = 0;
  char* next = text.data();
  for (const std::uint8_t byte : bytes) {
    bits = bits << kBitsPerByte | byte;
    for (held += kBitsPerByte; held >= kBitsPerLetter; held -= kBitsPerLetter)
      *next++ = kAlphabet[(bits >> (held - kBitsPerLetter)) % kAlphabet.size()];
  }
  if (held > 0) *next = kAlphabet[(bits << (kBitsPerLetter - held)) % kAlphabet.size()];
  return text;
}

Examples pictures_of(std::vector<std::uint8_t> pixels, Size each) {
  const auto owner = std::make_shared<const std::vector<std::uint8_t>>(std::move(pixels));
  Examples examples{.inputs = zero_table(0, each), .pictures = {.owner = owner}};
  for (Size first = 0; first < owner->size(); first += each) examples.pictures.rows.push_back(owner->data() + first);
  return examples;
}

Examples read_base64(const Field& inputs, Size each) {
  const Size count = inputs.length();
  if (count > limits::kRows) inputs.refuse({"has ", count, " rows; the limit is ", limits::kRows});
  if (count * each > limits::kPixels) inputs.refuse({"has ", count * each, " pixels; the limit is ", limits::kPixels});
  std::vector<std::uint8_t> pixels(count * each);
  for (Size row = 0; row < count; ++row) {
    const Json& text = inputs.json()[row];
    if (!text.is_string() || !decode(text.get_ref<const std::string&>(), std::span(pixels).subspan(row * each, each)))
      inputs.place(row).refuse({"expected a picture's ", each, " bytes in base64"});
  }
  return pictures_of(std::move(pixels), each);
}

}  // namespace

std::optional<Image> read_image(const Field& field) {
  if (!field.present()) return {};
  field.allow_only({"width", "height"});
  return Image{field["width"].count({}, 1, limits::kPictureSide), field["height"].count({}, 1, limits::kPictureSide)};
}

Examples read_pictures(const Field& inputs, Image image) {
  if (inputs.length() > 0 && inputs.json().is_array() && inputs.json().front().is_string())
    return read_base64(inputs, image.width * image.height);
  Table numbers = inputs.table({}, limits::kRows, limits::kCells, true);
  const auto is_byte = [](double value) { return value >= 0 && value <= UINT8_MAX && value == std::floor(value); };
  if (numbers.size() == 0 || !std::ranges::all_of(numbers.storage(), is_byte)) return {std::move(numbers)};
  std::vector<std::uint8_t> pixels(numbers.size());
  std::ranges::transform(numbers.storage(), pixels.begin(),
                         [](double value) { return static_cast<std::uint8_t>(value); });
  return pictures_of(std::move(pixels), numbers.shape(1));
}

std::span<const std::uint8_t> pixels_of(const Examples& table) {
  if (!table.are_pictures()) return {};
  return {table.pictures.rows.front(), table.pictures.rows.size() * table.inputs.shape(1)};
}

Json pictures_to_json(const Examples& table) {
  if (pixels_of(table).size() <= limits::kCells) {
    std::vector<std::uint32_t> all(table.targets.size());
    std::iota(all.begin(), all.end(), 0U);
    return pack_table(table.rows(all));
  }
  return list_of(table.pictures.rows, [&](const std::uint8_t* row) { return encode({row, table.inputs.shape(1)}); });
}

}  // namespace mlp
