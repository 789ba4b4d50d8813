#pragma once

#include "data/table/sheet.hpp"

namespace mlp::table {

/// Splits a text as the bindings do, but knows no quotes. The sheet points into this object.
class File {
 public:
  File(std::string_view text, char separator) : separator_(separator) {
    double line = 0;
    for (const std::string_view row : split(text, '\n')) {
      ++line;
      if (row.find_first_not_of(std::string(kTrimmed) + separator) == std::string_view::npos) continue;
      for (const std::string_view cell : split(row, separator)) cells_ += trimmed(cell) + '\x1f';
      cells_.back() = '\x1e';
      lines_.push_back(line);
    }
  }

  [[nodiscard]] Sheet sheet() const { return {cells_, lines_, separator_}; }

 private:
  static constexpr std::string_view kTrimmed = " \t\r";

  static std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (Size start = 0; start <= text.size(); start += parts.back().size() + 1) {
      parts.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return parts;
  }

  static std::string trimmed(std::string_view cell) {
    cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of(kTrimmed)));
    return std::string(cell.substr(0, cell.find_last_not_of(kTrimmed) + 1));
  }

  std::string cells_;
  std::vector<double> lines_;
  char separator_;
};

}  // namespace mlp::table
