#pragma once

#include "data/table/roles.hpp"

namespace mlp::table {

struct Encoded {
  /// The `data` of an experiment.
  Json data;
  /// The lines left out because a cell in use is missing.
  std::vector<Size> dropped;
};

/// The name of a class that is a number.
std::string label_of(double number);

/// Gives the index of each row that has all the `used` cells, and the line of each other. Refuses a table with none.
void find_complete_rows(const Layout& layout, const std::vector<const Column*>& used, std::vector<Size>& kept,
                        std::vector<Size>& dropped);

/// Turns the columns in use into numbers. Refuses a table that no network could be trained on.
Encoded encode(const Layout& layout, const std::vector<Column>& columns, const std::vector<Use>& uses, Size target,
               const Field& task);

}  // namespace mlp::table
