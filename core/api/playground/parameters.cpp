#include "api/playground/parameters.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace mlp::playground {
namespace {

int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const int lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/// Undoes the escapes of ASCII characters, which are all that the format has. Others could make broken UTF-8.
std::string unescaped(std::string_view link) {
  std::string result;
  for (std::size_t at = 0; at < link.size(); ++at) {
    const int high = link[at] == '%' && at + 2 < link.size() ? hex_digit(link[at + 1]) : -1;
    if (high >= 2 && high < 8 && hex_digit(link[at + 2]) >= 0) {
      result += static_cast<char>(16 * high + hex_digit(link[at + 2]));
      at += 2;
    } else {
      result += link[at];
    }
  }
  return result;
}

std::string_view trimmed(std::string_view words) {
  while (!words.empty() && static_cast<unsigned char>(words.front()) <= ' ') words.remove_prefix(1);
  while (!words.empty() && static_cast<unsigned char>(words.back()) <= ' ') words.remove_suffix(1);
  return words;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (const auto piece = trimmed(text.substr(start, end - start)); !piece.empty()) pieces.push_back(piece);
    start = end + 1;
  }
  return pieces;
}

Parameters::Parameters(std::string_view link) {
  const std::string plain = unescaped(link);
  for (std::string_view pair : split(std::string_view(plain).substr(plain.rfind('#') + 1), '&')) {
    // A link copied out of HTML has "&amp;" for "&", and one copied twice "&amp;amp;".
    while (pair.starts_with("amp;")) pair.remove_prefix(4);
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    pairs_.push_back({std::string(trimmed(pair.substr(0, equals))), std::string(trimmed(pair.substr(equals + 1)))});
  }
}

std::optional<std::string_view> Parameters::find(std::string_view key) const {
  for (const Pair& pair : std::views::reverse(pairs_)) {
    if (pair.key == key) return pair.value;
  }
  return {};
}

bool Parameters::is_on(std::string_view key, bool fallback) const {
  const std::string_view value = (*this)[key];
  return value.empty() ? fallback : value != "false";
}

bool Parameters::hides(std::string_view control) const { return is_on(text({control, "_hide"})); }

bool Parameters::hides_any() const {
  return std::ranges::any_of(pairs_, [](const Pair& pair) { return pair.key.ends_with("_hide"); });
}

}  // namespace mlp::playground
