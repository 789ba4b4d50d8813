#pragma once

#include "data/table/roles.hpp"

namespace mlp::table {

struct DefaultTarget {
  Size index = 0;
  /// In words that follow "because".
  std::string_view reason;
  /// No column can be predicted, and this one holds IDs or dates.
  bool is_unfit = false;
};

/// The column to predict when the user has named none, given each column's default use.
DefaultTarget default_target(const Layout& layout, const std::vector<Column>& columns, const std::vector<Use>& uses,
                             const Choices& choices);

/// Whether a target is classes, and not an amount, when the user has not said.
bool looks_like_classes(const Column& column);

/// Refuses a target that cannot be predicted in this way.
void check_target(const Layout& layout, const Column& column, bool classify, bool task_given);

[[noreturn]] void refuse_target(const Column& column, std::initializer_list<Phrase> reason);

}  // namespace mlp::table
