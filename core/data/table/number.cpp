#include "data/table/number.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "data/table/words.hpp"

namespace mlp::table {
namespace {

using Signs = std::initializer_list<std::string_view>;

/// Every power of ten that a double holds exactly.
constexpr std::array kPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                             1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
constexpr int kLargestPower = 22;
/// Ten times this still fits in 63 bits. Later digits are past a double's precision.
constexpr std::int64_t kFullDigits = 900'000'000'000'000'000;
/// Beyond these exponents a number is far outside float32, and scaling it could leave the range of a double.
constexpr int kLeastExponent = -300, kMostExponent = 280;
constexpr int kGroupDigits = 3, kMostExponentDigits = 4;

/// digits · 10^exponent. The C library's strtod works in 128-bit floats, which WebAssembly emulates slowly.
double scaled(std::int64_t digits, int exponent) {
  auto high = static_cast<double>(digits);
  if (digits == 0 || exponent < kLeastExponent) return 0;
  if (exponent > kMostExponent) return HUGE_VAL;
  // `low` carries what each step rounds away, so that the result is rounded once.
  auto low = static_cast<double>(digits - static_cast<std::int64_t>(high));
  const bool one_exact_step = low == 0 && std::abs(exponent) <= kLargestPower;
  for (int left = std::abs(exponent); left > 0; left -= kLargestPower) {
    const double power = kPowers[static_cast<std::size_t>(std::min(left, kLargestPower))];
    const double next = exponent > 0 ? high * power : high / power;
    if (one_exact_step) return next;
    low = exponent > 0 ? std::fma(high, power, -next) + low * power : (std::fma(-next, power, high) + low) / power;
    high = next;
  }
  return high + low;
}

bool take_front(std::string_view& cell, Signs signs) {
  for (const std::string_view sign : signs) {
    if (!cell.starts_with(sign)) continue;
    cell.remove_prefix(sign.size());
    return true;
  }
  return false;
}

bool take_back(std::string_view& cell, Signs signs) {
  for (const std::string_view sign : signs) {
    if (!cell.ends_with(sign)) continue;
    cell.remove_suffix(sign.size());
    return true;
  }
  return false;
}

struct Decimal {
  std::int64_t digits = 0;
  int exponent = 0;

  /// Moves the digits at the front of `cell` into the number, and says how many there were.
  int take_digits(std::string_view& cell, bool fraction) {
    int count = 0;
    for (; !cell.empty() && is_digit(cell.front()); cell.remove_prefix(1), ++count) {
      const bool room = digits < kFullDigits;
      if (room) digits = 10 * digits + (cell.front() - '0');
      exponent += (room ? 0 : 1) - (fraction ? 1 : 0);
    }
    return count;
  }
};

std::optional<double> parse_unsigned(std::string_view cell, char mark) {
  Decimal number;
  const bool leading_zero = !cell.empty() && cell.front() == '0';
  int count = number.take_digits(cell, false);
  if (count >= 1 && count <= kGroupDigits && !leading_zero) {
    while (!cell.empty() && cell.front() != mark && take_front(cell, {",", ".", " ", "'", "’"})) {
      if (number.take_digits(cell, false) != kGroupDigits) return {};
    }
  }
  if (!cell.empty() && cell.front() == mark) {
    cell.remove_prefix(1);
    count += number.take_digits(cell, true);
  }
  if (count == 0) return {};
  if (!cell.empty() && take_front(cell, {"e", "E"})) {
    const bool negative = !take_front(cell, {"+"}) && take_front(cell, {"-", "−"});
    Decimal power;
    if (const int length = power.take_digits(cell, false); length == 0 || length > kMostExponentDigits) return {};
    number.exponent += static_cast<int>(negative ? -power.digits : power.digits);
  }
  if (!cell.empty()) return {};
  return scaled(number.digits, number.exponent);
}

/// Removes a currency's sign from either end, with the spaces beside it, and says whether there was one.
bool take_currency(std::string_view& cell) {
  const Signs currencies{"$", "€", "£", "¥", "₹", "₩", "₽", "₺", "₪", "₱", "₫", "₦", "₴", "฿", "R$", "US$"};
  if (!take_front(cell, currencies) && !take_back(cell, currencies)) return false;
  while (take_front(cell, {" "}) || take_back(cell, {" "})) continue;
  return true;
}

bool take_brackets(std::string_view& cell) {
  if (cell.size() <= 2 || cell.front() != '(' || cell.back() != ')') return false;
  cell = cell.substr(1, cell.size() - 2);
  return true;
}

/// Removes what stands around the digits, and says whether it makes them negative.
bool take_signs(std::string_view& cell) {
  const Signs minus{"-", "−", "–"};
  bool negative = take_brackets(cell) || (!take_front(cell, {"+"}) && take_front(cell, minus));
  const bool is_money = take_currency(cell);
  if (take_back(cell, {"%"})) take_back(cell, {" "});
  negative = negative || take_brackets(cell) || take_front(cell, minus) || take_back(cell, minus);
  // Accountants write zero as "$ -".
  if (is_money && negative && cell.empty()) cell = "0";
  return negative;
}

}  // namespace

std::optional<double> parse_number(std::string_view cell, char mark) {
  if (cell.empty()) return {};
  bool negative = cell.front() == '-';
  if (cell.size() > 1 && is_digit(cell[negative ? 1 : 0]) && is_digit(cell.back())) {
    cell.remove_prefix(negative ? 1 : 0);
  } else if (cell.size() > 1 || negative) {
    negative = take_signs(cell);
  }
  const std::optional<double> size = parse_unsigned(cell, mark);
  return size && negative ? 0 - *size : size;
}

std::optional<double> parse_number(std::string_view cell) {
  const std::optional<double> number = parse_number(cell, '.');
  return number ? number : parse_number(cell, ',');
}

bool has_currency(std::string_view cell) { return take_currency(cell); }

}  // namespace mlp::table
