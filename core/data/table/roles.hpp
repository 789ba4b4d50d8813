#pragma once

#include "data/table/column.hpp"

namespace mlp::table {

enum class Role : std::uint8_t { input, target, ignored };

struct Use {
  Role role = Role::input;
  /// Why the column is ignored.
  std::string reason;
};

bool can_be_input(const Column& column);

/// The first word that keeps a column from being used as numbers, and may stand for a missing one. Empty if none does.
std::string_view stray_word(const Layout& layout, const Column& column, Role role);

/// The use of each column when the user has not chosen any, and there is no target yet.
std::vector<Use> default_uses(const Layout& layout, const std::vector<Column>& columns);

/// Applies the options `target` and `roles`, and returns the index of the target.
Size choose_uses(const Layout& layout, const std::vector<Column>& columns, const Field& options,
                 std::vector<Use>& uses);

}  // namespace mlp::table
