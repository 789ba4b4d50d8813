#pragma once

#include <optional>
#include <string_view>

namespace mlp::table {

/// The number in a cell whose decimal mark is `mark` ('.' or ','), as spreadsheets show numbers: with an exponent,
/// groups of thousands, a currency or percent sign, or an accountant's minus. Infinite if it is too large.
std::optional<double> parse_number(std::string_view cell, char mark);

/// The number in a cell, with a decimal point if that is possible and a decimal comma if not.
std::optional<double> parse_number(std::string_view cell);

bool has_currency(std::string_view cell);

}  // namespace mlp::table
