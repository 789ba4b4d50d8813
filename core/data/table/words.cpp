#include "data/table/words.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mlp::table {
namespace {

constexpr std::size_t kLongestMarker = 12, kLongestQuote = 40;

/// For the letters that UTF-8 writes in two bytes.
unsigned lower_case(unsigned letter) {
  const auto within = [letter](unsigned first, unsigned last) { return letter >= first && letter <= last; };
  if ((within(U'À', U'Þ') && letter != U'×') || within(U'Α', U'Ϋ') || within(U'А', U'Я')) return letter + 32;
  if (within(U'Ѐ', U'Џ')) return letter + 80;
  if (within(U'Ā', U'į') || within(U'Ŋ', U'ŷ')) return letter | 1U;
  if (within(U'Ĺ', U'ň') || within(U'Ź', U'ž')) return letter + (letter & 1U);
  return letter == U'ς' ? U'σ' : letter;
}

}  // namespace

std::string folded(std::string_view cell) {
  if (cell.size() > 1 && cell.back() == '.') cell.remove_suffix(1);
  if (cell.size() > 1 && cell.front() == '\'') cell.remove_prefix(1);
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
  return std::string_view("?.*nN#<\\").find(cell.front()) != std::string_view::npos &&
         is_among(folded(cell), "|?|.|***|na|n/a|n.a|nan|null|#n/a|#na|#nv|<na>|\\n|");
}

bool is_missing_number(std::string_view cell) {
  constexpr std::string_view kMarkers =
      "|-|--|---|–|—|none|nil|missing|unknown|nd|n.d|-nan|inf|+inf|-inf|infinity|+infinity|-infinity|∞|";
  return is_missing(cell) || cell.find_first_not_of(".*") == std::string_view::npos ||
         (cell.size() <= kLongestMarker && is_among(folded(cell), kMarkers));
}

std::string last_word(std::string_view name) {
  std::size_t start = name.find_last_of(" _-") + 1;
  for (std::size_t at = start + 1; at < name.size(); ++at) {
    if ((is_lower(name[at - 1]) && is_upper(name[at])) || name[at - 1] == '.') start = at;
  }
  return folded(name.substr(start));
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

std::string lines_text(const std::vector<std::size_t>& lines, std::size_t most) {
  std::string list = lines.size() == 1 ? "line " : "lines ";
  for (std::size_t at = 0; at < std::min(lines.size(), most); ++at) {
    list += text({at == 0 ? "" : at + 1 == lines.size() ? " and " : ", ", std::to_string(lines[at])});
  }
  return lines.size() > most ? text({list, " and ", lines.size() - most, " more"}) : list;
}

}  // namespace mlp::table
