#pragma once

// Copying a large table into JSON and out again takes far longer than changing a setting. So a caller can have a table
// held here. From then on a handle stands for its `inputs`, its `targets` and its `split`, in both directions.
// `bindings/src/held-tables.ts` is the other half.

#include "data/data_spec.hpp"
#include "experiment/field.hpp"

namespace mlp {

struct HeldTable {
  enum class List : std::uint8_t { inputs, targets, split };

  Size id;
  std::shared_ptr<const Examples> rows;
  std::vector<Part> split;
  /// `hash_of_rows` fills it in when it is first needed.
  std::string hash;

  /// It is a binary node, which no file or link can hold.
  [[nodiscard]] Json handle(List list) const;
};

/// Holds the table of this data until its id is released. Runs that use the table keep it for as long as they need it.
Size hold_table(const DataSpec& data);
void release_table(Size id);

/// The table whose handle this field is, or null if it is anything else.
const HeldTable* held_table(const Field& list);
/// Null unless these very rows are held.
const HeldTable* held_table(const Examples& rows);

/// The held rows that equal these, or else these. Equal tables are thus written alike, however they were given.
std::shared_ptr<const Examples> shared_with_held(Examples rows);

template <class Item>
std::string hash_of(std::span<const Item> items) {
  const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  return std::to_string(std::hash<std::string_view>()(bytes)) + " ";
}

/// Equal for equal rows. It takes a pass over them, which is made only once for a held table.
std::string hash_of_rows(const Examples& rows);

}  // namespace mlp
