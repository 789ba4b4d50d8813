#pragma once

#include "analysis/boundary.hpp"
#include "data/table/roles.hpp"

// A request's `sheet` is { cells, lines, separator, brokenQuotes }, as table::Sheet takes them.

namespace mlp::api {

/// How much of a file has been seen so far.
struct TableSize {
  double bytes = 0, rows = 0, cells = 0, unpacked_bytes = 0;
};

struct TableColumn {
  std::string name;
  table::Role role;
  table::Kind kind;
  /// How many rows have no value in it.
  Size missing;
  bool can_be_input;
  /// Why it is ignored, in words that follow its name: "looks like IDs".
  Omittable<std::string> reason;
  /// A word among its numbers, or a label such as NA. If it marks a missing cell, list it in the option `missing`.
  Omittable<std::string> stray_word;
  /// What became of labels that differ only in case, if it has any. The option `spellings` overrules it.
  Omittable<table::Spellings> spellings;
  /// If the file does not show its decimal mark: how each cell of the preview is read, such as "1388" or "1.388 or
  /// 1388".
  Omittable<std::vector<std::string>> read_as;
  /// True for a column that marks each row's part of the split. It is followed unless `roles` names it.
  Omittable<bool> marks_split;
};

/// How a file was read.
struct TableOutline {
  /// One for each column of the file.
  std::vector<TableColumn> columns;
  /// The cells of the first rows below the header.
  std::vector<std::vector<std::string>> preview;
  /// Short sentences on the encoding, separator, decimal mark, header and the lines left out, and then `decisions`.
  std::vector<std::string> notes;
  /// The last of the notes: what was decided for the user, and bears on what the network learns.
  std::vector<std::string> decisions;
  bool header;
  /// What became of the rows that lack an input, if there are any. The option `gaps` overrules it.
  Omittable<table::Gaps> gaps;
};

struct EncodedTable {
  /// The labels in index order. Empty for regression.
  std::vector<std::string> classes;
  Size dropped_rows;
  Json data;
};

struct RefusedTable {
  std::string path, reason;
};

/// A refusal is returned with the outline and not thrown, so that the user can see the columns and choose others.
struct TableAnswer {
  TableOutline outline;
  std::variant<EncodedTable, RefusedTable> result;
};

/// Refuses a file that is past a limit.
void check_table_size(const TableSize& size);

/// Takes { sheet, options, trained }. With `trained`, an experiment on a table, the data is for more training of it.
TableAnswer read_table(const Field& request);

/// Takes { trained, data }, and gives that table as data for more training of the experiment `trained`.
Json table_for(const Field& request);

/// Takes { trained }, and gives the `earlierRows` that its network has once it moves on to another table.
Json earlier_rows(const Field& request);

/// Takes { sheet, data, options }, and gives a row of inputs to predict from for every row of the sheet.
Table read_rows(const Field& request);

/// The rows that `read_rows` reads, as they were written, with every column.
struct RowCells {
  std::vector<std::string> names;
  std::vector<std::vector<std::string>> cells;
};

/// Takes { sheet, data }.
RowCells read_row_cells(const Field& request);

}  // namespace mlp::api
