#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mlp::table {

/// A date or a time of day, in any common order.
bool is_date(std::string_view cell);

/// The days from the start of 1970 to a date that has a month and a year, and perhaps a day and a time. A time zone is
/// ignored. `day_first` says how to read 01/02/2024.
std::optional<double> parse_date(std::string_view cell, bool day_first);

/// The input that a column of dates becomes: "Month (days since 2020-01-01)". An experiment keeps the first day only
/// in this name, which also tells the reader of a plot or an export what the numbers mean.
std::string days_name(std::string_view column, double first_day);

struct DaysInput {
  std::string column;
  double first_day = 0;
};

/// What `days_name` was given, if it wrote this name.
std::optional<DaysInput> parse_days_name(std::string_view name);

}  // namespace mlp::table
