#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace mlp {

std::string number_text(double number, int digits) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  const bool whole = number == std::floor(number) && std::abs(number) < 1e16;
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.*g", whole ? 16 : digits, number + 0.0);
  std::string result(buffer.data(), static_cast<std::size_t>(length));
  // printf pads an exponent to two digits.
  if (const auto padded = result.find("e-0"); padded != std::string::npos) result.erase(padded + 2, 1);
  if (whole) {
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = result.size(); end > 3 + sign; end -= 3) result.insert(end - 3, ",");
  }
  return result;
}

std::string percent_text(double share) {
  const double rounded = std::round(100 * share);
  return number_text(share > 0 && share < 1 ? std::clamp(rounded, 1.0, 99.0) : rounded) + "%";
}

std::string count_text(double count, std::string_view noun) { return text({count, " ", noun, count == 1 ? "" : "s"}); }

Phrase::Phrase(const char* text) : words(text) {}
Phrase::Phrase(std::string_view text) : words(text) {}
Phrase::Phrase(const std::string& text) : words(text) {}
Phrase::Phrase(double value) : number(value), is_number(true) {}

std::string text(std::initializer_list<Phrase> phrases) {
  std::string result;
  for (const Phrase& phrase : phrases) {
    if (phrase.is_number) {
      result += number_text(phrase.number);
    } else {
      result += phrase.words;
    }
  }
  return result;
}

}  // namespace mlp
