#include "data/table/labels.hpp"

#include <algorithm>
#include <limits>

#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr Size kSeveral = std::numeric_limits<Size>::max();
/// A spelling of a short code is a slip if it comes once, or if the code comes this many times as often.
constexpr Size kUsesPerSlip = 10;

/// Pairs of the same letter, as in a genotype: "tt", "aabb".
bool is_paired(std::string_view word) {
  for (Size at = 0; at < word.size(); at += 2) {
    if (at + 1 == word.size() || !is_lower(word[at]) || word[at] != word[at + 1]) return false;
  }
  return true;
}

bool is_short_code(std::string_view word) {
  return word.size() <= 2 && !is_among(word, "|no|ok|ja|si|on|up|mr|ms|dr|");
}

}  // namespace

Size Labels::add(std::string_view cell) {
  const std::string text(cell);
  const Size index = spelling_of_text_.try_emplace(text, spellings_.size()).first->second;
  if (index == spellings_.size()) {
    const Size value = value_of_folded_.try_emplace(exact_ ? text : folded(cell), size_).first->second;
    if (value == size_) ++size_;
    spellings_.push_back({text, value});
  }
  ++spellings_[index].count;
  return spellings_[index].value;
}

std::optional<Size> Labels::find(std::string_view cell) const {
  if (const auto exact = spelling_of_text_.find(std::string(cell)); exact != spelling_of_text_.end()) {
    return spellings_[exact->second].value;
  }
  const auto found = value_of_folded_.find(folded(cell));
  return found == value_of_folded_.end() || found->second == kSeveral ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Labels::names() const {
  std::vector<std::string> names(size_);
  std::vector<Size> most(size_);
  for (const Spelling& spelling : spellings_) {
    if (spelling.count <= most[spelling.value]) continue;
    most[spelling.value] = spelling.count;
    names[spelling.value] = spelling.text;
  }
  return names;
}

std::vector<std::string> Labels::variants() const {
  // Values are numbered as they are met, so a second spelling is the first that breaks the count.
  Size first = 0;
  while (first < spellings_.size() && spellings_[first].value == first) ++first;
  std::vector<std::string> texts;
  for (const Spelling& spelling : spellings_) {
    if (first < spellings_.size() && spelling.value == spellings_[first].value) texts.push_back(spelling.text);
  }
  return texts;
}

bool Labels::case_matters() const {
  const std::vector<std::string> usual = names();
  std::vector<Size> uses(size_);
  for (const Spelling& spelling : spellings_) uses[spelling.value] += spelling.count;
  return std::ranges::any_of(spellings_, [&](const Spelling& spelling) {
    const std::string word = folded(spelling.text);
    const bool is_common = spelling.count > 1 && kUsesPerSlip * spelling.count > uses[spelling.value];
    return spelling.text != usual[spelling.value] && (is_paired(word) || (is_short_code(word) && is_common));
  });
}

Labels Labels::exactly(const std::vector<std::string>& names) {
  Labels labels;
  for (const std::string& name : names) {
    labels.spelling_of_text_.try_emplace(name, labels.size_);
    const auto [entry, is_new] = labels.value_of_folded_.try_emplace(folded(name), labels.size_);
    if (!is_new) entry->second = kSeveral;
    labels.spellings_.push_back({name, labels.size_++, 1});
  }
  return labels;
}

}  // namespace mlp::table
