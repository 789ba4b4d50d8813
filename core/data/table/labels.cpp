#include "data/table/labels.hpp"

#include "data/table/words.hpp"

namespace mlp::table {

Size Labels::add(std::string_view cell) {
  const std::string text(cell);
  const Size index = spelling_of_text_.try_emplace(text, spellings_.size()).first->second;
  if (index == spellings_.size()) {
    const Size value = value_of_folded_.try_emplace(folded(cell), size_).first->second;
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
  return found == value_of_folded_.end() ? std::nullopt : std::optional(found->second);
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

Labels Labels::exactly(const std::vector<std::string>& names) {
  Labels labels;
  for (const std::string& name : names) {
    labels.spelling_of_text_.try_emplace(name, labels.size_);
    labels.value_of_folded_.try_emplace(folded(name), labels.size_);
    labels.spellings_.push_back({name, labels.size_++, 1});
  }
  return labels;
}

}  // namespace mlp::table
