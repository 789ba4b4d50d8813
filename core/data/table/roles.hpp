#pragma once

#include <map>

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

/// What the user chose, with columns by index. The rest is decided from the cells.
struct Choices {
  std::optional<Size> target;
  std::optional<bool> classify;
  std::map<Size, RoleChoice> roles;
};

bool can_be_input(const Column& column);

/// The first word that keeps a column from being used as numbers, and may stand for a missing one. Empty if none does.
std::string_view stray_word(const Layout& layout, const Column& column, Role role);

/// The use of each column when the user has not chosen any, and there is no target yet.
std::vector<Use> default_uses(const Layout& layout, const std::vector<Column>& columns);

/// Applies the choices to `uses`, and returns the index of the target.
Size choose_uses(const std::vector<Column>& columns, const Choices& choices, std::vector<Use>& uses);

}  // namespace mlp::table
