#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mlp::playground {

/// The pieces of `text` between separators, leaving out the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The `key=value` pairs after the last "#" of a link.
class Parameters {
 public:
  explicit Parameters(std::string_view link);

  /// Of two values for one key, the later.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
  /// Empty if it is missing.
  [[nodiscard]] std::string_view operator[](std::string_view key) const { return find(key).value_or(""); }
  /// Anything but "false" is on.
  [[nodiscard]] bool is_on(std::string_view key, bool fallback = false) const;
  [[nodiscard]] bool hides(std::string_view control) const;
  [[nodiscard]] bool hides_any() const;

 private:
  struct Pair {
    std::string key, value;
  };
  std::vector<Pair> pairs_;
};

}  // namespace mlp::playground
