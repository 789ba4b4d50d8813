#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlp::table {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Case folding, to compare labels: Latin, Greek and Cyrillic letters in lower case, and no final full stop.
std::string folded(std::string_view cell);

/// Whether `word` is in a list that has a bar on both sides of each entry.
bool is_among(std::string_view word, std::string_view list);

/// An empty cell, `?`, `NA`, a spreadsheet's error and the like.
bool is_missing(std::string_view cell);

/// Also `-`, `none`, `inf` and the like, which are ordinary labels in a column of text.
bool is_missing_number(std::string_view cell);

/// A date or a time of day, in any common order.
bool is_date(std::string_view cell);

/// In quotation marks, on one line, and short enough for a message.
std::string in_quotes(std::string_view cell);

/// "a", "b", "c" …
std::string listed(const std::vector<std::string>& names, std::size_t most = 12);

}  // namespace mlp::table
