#include "experiment/held_tables.hpp"

#include <algorithm>
#include <cstring>
#include <list>

#include "experiment/pictures.hpp"

namespace mlp {
namespace {

/// A handle is packed as a table of more columns than any real one can have.
constexpr std::uint64_t kHandleColumns = 1U << 30U;

/// The newest comes first.
std::list<HeldTable>& tables() {
  static std::list<HeldTable> held;
  return held;
}

template <class Test>
HeldTable* first_where(Test test) {
  const auto found = std::ranges::find_if(tables(), test);
  return found != tables().end() ? &*found : nullptr;
}

HeldTable* holder_of(const Examples& rows) {
  return first_where([&](const HeldTable& table) { return table.rows.get() == &rows; });
}

/// Bytes are compared because a gap is NaN, which equals nothing.
template <class Numbers>
bool has_same_bytes(const Numbers& a, const Numbers& b) {
  return a.size() == b.size() && (a.size() == 0 || std::memcmp(a.data(), b.data(), a.size() * sizeof(*a.data())) == 0);
}

}  // namespace

Json HeldTable::handle(List list) const {
  Json node = pack_list(std::array{static_cast<double>(id), static_cast<double>(list)});
  node.get_binary().set_subtype(kHandleColumns);
  return node;
}

Size hold_table(const DataSpec& data) {
  static Size last_id = 0;
  tables().push_front({++last_id, data.table, data.split});
  return last_id;
}

void release_table(Size id) {
  tables().remove_if([&](const HeldTable& table) { return table.id == id; });
}

const HeldTable* held_table(const Field& list) {
  if (!list.present() || !list.json().is_binary() || list.json().get_binary().subtype() != kHandleColumns)
    return nullptr;
  const auto id = static_cast<Size>(unchecked_numbers(list.json()).front());
  return first_where([&](const HeldTable& table) { return table.id == id; });
}

const HeldTable* held_table(const Examples& rows) { return holder_of(rows); }

std::shared_ptr<const Examples> shared_with_held(Examples rows) {
  const HeldTable* same = first_where([&](const HeldTable& table) {
    return has_same_bytes(table.rows->targets, rows.targets) && has_same_bytes(table.rows->inputs, rows.inputs) &&
           has_same_bytes(pixels_of(*table.rows), pixels_of(rows));
  });
  return same != nullptr ? same->rows : std::make_shared<Examples>(std::move(rows));
}

std::string hash_of_rows(const Examples& rows) {
  HeldTable* held = holder_of(rows);
  if (held != nullptr && !held->hash.empty()) return held->hash;
  std::string hash = hash_of(std::span(rows.inputs.data(), rows.inputs.size())) + hash_of(std::span(rows.targets));
  if (rows.are_pictures()) hash += hash_of(pixels_of(rows));
  if (held != nullptr) held->hash = hash;
  return hash;
}

}  // namespace mlp
