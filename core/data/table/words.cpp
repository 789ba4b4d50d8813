#include "data/table/words.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mlp::table {
namespace {

constexpr std::size_t kLongestMarker = 12, kLongestDate = 40, kLongestQuote = 40;

/// For the letters that UTF-8 writes in two bytes.
unsigned lower_case(unsigned letter) {
  const auto within = [letter](unsigned first, unsigned last) { return letter >= first && letter <= last; };
  if ((within(U'À', U'Þ') && letter != U'×') || within(U'Α', U'Ϋ') || within(U'А', U'Я')) return letter + 32;
  if (within(U'Ѐ', U'Џ')) return letter + 80;
  if (within(U'Ā', U'į') || within(U'Ŋ', U'ŷ')) return letter | 1U;
  if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return letter + (letter & 1U);
  return letter == U'ς' ? U'σ' : letter;
}

bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

/// A folded cell with 9 for each run of digits, M for a month and A for any other word.
std::string shape_of(std::string_view cell) {
  constexpr std::string_view kMonths =
      "|jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|february|march|april|june|july|august|september"
      "|october|november|december|";
  std::string shape;
  for (std::size_t at = 0; at < cell.size();) {
    const std::size_t start = at++;
    if (is_digit(cell[start])) {
      while (at < cell.size() && is_digit(cell[at])) ++at;
      shape += '9';
    } else if (is_letter(cell[start])) {
      while (at < cell.size() && is_letter(cell[at])) ++at;
      shape += is_among(cell.substr(start, at - start), kMonths) ? 'M' : 'A';
    } else {
      shape += cell[start];
    }
  }
  return shape;
}

}  // namespace

std::string folded(std::string_view cell) {
  if (cell.size() > 1 && cell.back() == '.') cell.remove_suffix(1);
  std::string result(cell);
  for (std::size_t at = 0; at < result.size(); ++at) {
    const unsigned byte = static_cast<unsigned char>(result[at]);
    if (byte >= 'A' && byte <= 'Z') result[at] = static_cast<char>(byte + 32);
    if ((byte & 0xE0U) != 0xC0U || at + 1 == result.size()) continue;
    const unsigned letter = lower_case((byte & 0x1FU) << 6U | (static_cast<unsigned char>(result[at + 1]) & 0x3FU));
    result[at] = static_cast<char>(0xC0U | letter >> 6U);
    result[++at] = static_cast<char>(0x80U | (letter & 0x3FU));
  }
  return result;
}

bool is_among(std::string_view word, std::string_view list) {
  for (std::size_t start = 1; start < list.size();) {
    const std::size_t end = list.find('|', start);
    if (list.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

bool is_missing(std::string_view cell) {
  if (cell.empty()) return true;
  // "NA" is missing in any other case, but "Na" is sodium or a person's name.
  if (cell.size() > kLongestMarker || cell == "Na") return false;
  if (cell.front() == '#' && (cell.back() == '!' || cell.back() == '?')) return true;
  return std::string_view("?nN#<\\").find(cell.front()) != std::string_view::npos &&
         is_among(folded(cell), "|?|na|n/a|n.a|nan|null|#n/a|#na|#nv|<na>|\\n|");
}

bool is_missing_number(std::string_view cell) {
  constexpr std::string_view kMarkers =
      "|-|--|---|–|—|.|..|*|none|nil|missing|unknown|nd|n.d|-nan|inf|+inf|-inf|infinity|+infinity|-infinity|∞|";
  return is_missing(cell) || (cell.size() <= kLongestMarker && is_among(folded(cell), kMarkers));
}

bool is_date(std::string_view cell) {
  if (cell.size() > kLongestDate) return false;
  const std::string shape = shape_of(folded(cell));
  const auto has = [&](std::string_view part) { return shape.find(part) != std::string::npos; };
  return (has("M") && has("9")) ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"9-9-9", "9/9/9", "9.9.9", "9:9"},
                             [&](std::string_view start) { return shape.starts_with(start); });
}

std::string in_quotes(std::string_view cell) {
  std::size_t end = std::min({cell.size(), cell.find('\n'), kLongestQuote});
  // Cut between UTF-8 characters.
  while (end > 0 && end < cell.size() && (static_cast<unsigned char>(cell[end]) & 0xC0U) == 0x80U) --end;
  return text({"\"", cell.substr(0, end), end < cell.size() ? "…" : "", "\""});
}

std::string listed(const std::vector<std::string>& names, std::size_t most) {
  std::string list;
  for (std::size_t at = 0; at < std::min(names.size(), most); ++at)
    list += (at == 0 ? "" : ", ") + in_quotes(names[at]);
  return names.size() > most ? list + " …" : list;
}

}  // namespace mlp::table
