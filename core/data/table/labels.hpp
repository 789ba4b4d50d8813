#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "math/simd.hpp"

namespace mlp::table {

/// The distinct values among some cells, in the order met. Spellings that fold to the same text are one value,
/// unless the labels are `exact`.
class Labels {
 public:
  Labels() = default;
  explicit Labels(bool exact) : exact_(exact) {}

  /// The index of the cell's value.
  Size add(std::string_view cell);
  /// An exact spelling is preferred to one that only folds to the same text. Text that folds to two values is neither.
  [[nodiscard]] std::optional<Size> find(std::string_view cell) const;
  [[nodiscard]] Size size() const { return size_; }
  /// The commonest spelling of each value. Of equally common ones, the first.
  [[nodiscard]] std::vector<std::string> names() const;

  /// The spellings of the first value that has several.
  [[nodiscard]] std::vector<std::string> variants() const;
  /// Whether some value's spellings are codes in which case may carry meaning, as in Tt and tt, and not slips.
  [[nodiscard]] bool case_matters() const;

  /// A value for each of `names`, even where two differ only in case.
  static Labels exactly(const std::vector<std::string>& names);

 private:
  struct Spelling {
    std::string text;
    Size value = 0, count = 0;
  };

  std::vector<Spelling> spellings_;
  std::unordered_map<std::string, Size> spelling_of_text_, value_of_folded_;
  Size size_ = 0;
  bool exact_ = false;
};

}  // namespace mlp::table
