#pragma once

#include <map>

#include "data/data_spec.hpp"
#include "data/table/column.hpp"

namespace mlp::table {

enum class Role : std::uint8_t { input, target, ignored };

struct Use {
  Role role = Role::input;
  /// Why the column is ignored.
  std::string reason;
};

struct RoleChoice {
  Role role = Role::input;
  /// The option that a refusal of this choice names.
  std::string path;
};

/// What to do with a row that lacks an input.
enum class Gaps : std::uint8_t { drop, fill };

/// What the user chose, with columns by index. The rest is decided from the cells.
struct Choices {
  std::optional<Size> target;
  std::optional<bool> classify;
  std::map<Size, RoleChoice> roles;
  std::optional<Gaps> gaps;
};

bool is_mostly_empty(const Column& column);
bool is_constant(const Column& column);
bool is_mostly_numbers(const Column& column);
/// The part of the split that a cell names, if it names one.
std::optional<Part> part_named(std::string_view cell);
bool marks_a_split(const Layout& layout, const Column& column);
bool can_be_input(const Column& column);

/// A word that may stand for a missing cell: the first that keeps a column from being numbers, or its odd label.
std::string_view stray_word(const Layout& layout, const Column& column, Role role);

/// The use of each column when the user has not chosen any, and there is no target yet.
std::vector<Use> default_uses(const Layout& layout, const std::vector<Column>& columns);

/// Whether a column is left out for holding IDs or dates.
bool names_rows(const Use& use);

/// Whether a column that is left out would be the input if there were no other: dates, or 1, 2, 3 … as the x of a
/// curve.
bool is_last_resort(const Column& column, const Use& use);

/// Applies the target and the chosen roles to `uses`.
void choose_uses(const Layout& layout, const std::vector<Column>& columns, Size target, bool classify,
                 const Choices& choices, std::vector<Use>& uses);

}  // namespace mlp::table
