#pragma once

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <vector>

#include "base/text.hpp"

namespace mlp::playground {

/// Undoes the escapes of ASCII characters, which are all that the format has. Others could make broken UTF-8.
inline std::string unescaped(std::string_view link) {
  std::string result;
  for (std::size_t at = 0; at < link.size(); ++at) {
    unsigned code = 0;
    if (link[at] == '%' && at + 2 < link.size()) std::from_chars(link.data() + at + 1, link.data() + at + 3, code, 16);
    const bool is_escape = code >= 0x20 && code < 0x80;
    result += is_escape ? static_cast<char>(code) : link[at];
    if (is_escape) at += 2;
  }
  return result;
}

inline std::string_view trimmed(std::string_view words) {
  while (!words.empty() && static_cast<unsigned char>(words.front()) <= ' ') words.remove_prefix(1);
  while (!words.empty() && static_cast<unsigned char>(words.back()) <= ' ') words.remove_suffix(1);
  return words;
}

/// The pieces of `text` between separators, leaving out the empty ones.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (const auto piece = trimmed(text.substr(start, end - start)); !piece.empty()) pieces.push_back(piece);
    start = end + 1;
  }
  return pieces;
}

/// The `key=value` pairs after the last "#" of a link. Of two values for one key, the later counts.
class Parameters {
 public:
  explicit Parameters(std::string_view link) {
    const std::string plain = unescaped(link);
    for (std::string_view pair : split(std::string_view(plain).substr(plain.rfind('#') + 1), '&')) {
      // A link copied out of HTML has "&amp;" for "&", and one copied twice "&amp;amp;".
      while (pair.starts_with("amp;")) pair.remove_prefix(4);
      const std::size_t equals = pair.find('=');
      if (equals == std::string_view::npos) continue;
      values_[std::string(trimmed(pair.substr(0, equals)))] = trimmed(pair.substr(equals + 1));
    }
  }

  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const {
    const auto found = values_.find(key);
    return found != values_.end() ? std::optional<std::string_view>(found->second) : std::nullopt;
  }
  /// Empty if it is missing.
  [[nodiscard]] std::string_view operator[](std::string_view key) const { return find(key).value_or(""); }
  /// Anything but "false" is on.
  [[nodiscard]] bool is_on(std::string_view key, bool fallback = false) const {
    const std::string_view value = (*this)[key];
    return value.empty() ? fallback : value != "false";
  }
  [[nodiscard]] bool hides(std::string_view control) const { return is_on(text({control, "_hide"})); }
  [[nodiscard]] bool hides_any() const {
    return std::ranges::any_of(values_, [](const auto& pair) { return pair.first.ends_with("_hide"); });
  }

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace mlp::playground
