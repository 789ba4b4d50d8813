#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlp::table {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

/// Case folding, to compare labels: Latin, Greek and Cyrillic letters in lower case, with no final full stop
/// and no apostrophe in front.
std::string folded(std::string_view cell);

/// Whether `word` is in a list that has a bar on both sides of each entry.
bool is_among(std::string_view word, std::string_view list);

/// An empty cell, `?`, `NA`, a spreadsheet's error and the like.
bool is_missing(std::string_view cell);

/// Also `-`, `none`, `inf` and the like, which are ordinary labels in a column of text.
bool is_missing_number(std::string_view cell);

/// The last word of a name such as "Passenger_ID" or "PassengerId", folded.
std::string last_word(std::string_view name);

/// In quotation marks, on one line, and short enough for a message.
std::string in_quotes(std::string_view cell);

/// "a", "b", "c" …
std::string listed(const std::vector<std::string>& names, std::size_t most = 12);

/// "line 1", "lines 1, 2, 3, 4, 5 and 9 more"
std::string lines_text(const std::vector<std::size_t>& lines, std::size_t most = 5);

}  // namespace mlp::table
