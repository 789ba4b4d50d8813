#include "data/table/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

#include "base/text.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr std::size_t kLongestDate = 40;
constexpr std::string_view kDaysSince = " (days since ";
constexpr int kLeastFullYear = 1000, kMostYear = 2999;
/// As in POSIX, the years 69 to 99 are of the 1900s, and 00 to 68 of the 2000s.
constexpr int kPivotYear = 69;

/// From 1 to 12, or 0 for any other word.
int month_of(std::string_view word) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  int number = 0;
  for (const std::string_view month : kMonths) {
    ++number;
    if (word == month || ((word.size() == 3 || word == "sept") && month.starts_with(word))) return number;
  }
  return 0;
}

struct Pieces {
  /// The cell with 9 for each run of digits, M for a month and A for any other word.
  std::string shape;
  /// The numbers before any time of day, and the hour, minute and second.
  std::vector<int> date, time;
  int month = 0;

  [[nodiscard]] bool has(std::string_view part) const { return shape.find(part) != std::string::npos; }
};

Pieces pieces_of(std::string_view given) {
  const std::string cell = folded(given.substr(0, given.size() > kLongestDate ? 0 : given.size()));
  Pieces pieces;
  for (std::size_t at = 0; at < cell.size();) {
    const std::size_t start = at;
    if (is_digit(cell[at])) {
      int number = 0;
      for (; is_digit(cell[at]); ++at) number = std::min(10 * number + (cell[at] - '0'), kMostYear + 1);
      const bool starts_time = pieces.time.empty() && cell[at] == ':';
      if (starts_time || (!pieces.time.empty() && pieces.shape.ends_with(':') && !pieces.has("9:9:9"))) {
        pieces.time.push_back(number);
      } else if (pieces.time.empty()) {
        pieces.date.push_back(number);
      }
      pieces.shape += '9';
    } else if (is_lower(cell[at])) {
      while (is_lower(cell[at])) ++at;
      const std::string word = cell.substr(start, at - start);
      if (!pieces.time.empty() && is_among(word, "|am|pm|"))
        pieces.time[0] = pieces.time[0] % 12 + (word == "pm" ? 12 : 0);
      pieces.month = std::max(pieces.month, month_of(word));
      pieces.shape += month_of(word) > 0 ? 'M' : 'A';
    } else {
      pieces.shape += cell[at++];
    }
  }
  return pieces;
}

/// The year, the month and the day, or fewer numbers if the cell does not say which is which.
std::vector<int> ordered(const Pieces& pieces, bool day_first) {
  std::vector<int> numbers = pieces.date;
  if (numbers.empty() || (pieces.month == 0 && !pieces.shape.starts_with('9'))) return {};
  const bool year_first = numbers.front() >= kLeastFullYear;
  if (!year_first) std::rotate(numbers.begin(), numbers.end() - 1, numbers.end());
  if (pieces.month > 0) numbers.insert(numbers.begin() + 1, pieces.month);
  const bool has_points = pieces.shape.starts_with("9.9.9");
  if (numbers.size() == 3 && pieces.month == 0 && !year_first && (day_first || has_points))
    std::swap(numbers[1], numbers[2]);
  if (numbers[0] < 100) {
    // In 20-01-02 the year could come first, and in Jan-20 it could be a day.
    if (numbers.size() < 3 || pieces.shape.starts_with("9-9-9")) return {};
    numbers[0] += numbers[0] < kPivotYear ? 2000 : 1900;
  }
  if (numbers.size() == 2 && (pieces.month > 0 || pieces.shape == "9-9" || pieces.shape == "9/9")) numbers.push_back(1);
  return numbers;
}

}  // namespace

bool is_date(std::string_view cell) {
  const Pieces pieces = pieces_of(cell);
  return (pieces.has("M") && pieces.has("9")) || parse_date(cell, true) ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"9-9-9", "9/9/9", "9.9.9", "9:9"},
                             [&](std::string_view start) { return pieces.shape.starts_with(start); });
}

std::optional<double> parse_date(std::string_view cell, bool day_first) {
  Pieces pieces = pieces_of(cell);
  const std::vector<int> date = ordered(pieces, day_first);
  if (date.size() != 3 || date[0] < kLeastFullYear || date[0] > kMostYear || date[1] > 12 || date[2] > 31) return {};
  const std::chrono::year_month_day day = std::chrono::year(date[0]) / date[1] / date[2];
  if (!day.ok()) return {};
  pieces.time.resize(3);
  const double hours = pieces.time[0] + (pieces.time[1] + pieces.time[2] / 60.0) / 60;
  return static_cast<double>(std::chrono::sys_days(day).time_since_epoch().count()) + hours / 24;
}

std::string days_name(std::string_view column, double first_day) {
  const std::chrono::year_month_day day{
      std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(first_day))))};
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%d-%02u-%02u", static_cast<int>(day.year()),
                                   static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
  return text({column, kDaysSince, std::string_view(buffer.data(), static_cast<std::size_t>(length)), ")"});
}

std::optional<DaysInput> parse_days_name(std::string_view name) {
  const std::size_t end = name.rfind(kDaysSince);
  if (end == std::string_view::npos) return {};
  const std::optional<double> first_day = parse_date(name.substr(end + kDaysSince.size()), true);
  return first_day ? std::optional(DaysInput{std::string(name.substr(0, end)), *first_day}) : std::nullopt;
}

}  // namespace mlp::table
