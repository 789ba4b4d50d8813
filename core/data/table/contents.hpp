#pragma once

#include "data/table/roles.hpp"

// A table is read in two steps. `read_contents` finds the rows and what each column holds. Then `encode`
// (examples.hpp) or `encode_for` (trained.hpp) turns the columns in use into numbers.

namespace mlp::table {

struct ReadOptions {
  LayoutRequest layout;
  std::optional<char> decimal;
  /// More words that stand for a missing cell.
  std::vector<std::string> missing;
  std::optional<Spellings> spellings;
};

/// Its cells point into the sheet that it was read from.
struct Contents {
  Layout layout;
  Columns columns;
  /// One for each column.
  std::vector<Use> uses;
  /// The first rows, as the file has them.
  std::vector<std::vector<std::string>> preview;
  /// Sentences on what was decided for the user, and bears on what the network learns.
  std::vector<std::string> decisions;
  /// What became of the rows that lack an input, if there are any.
  std::optional<Gaps> gaps;
  /// The column that marks each row's part of the split, if there is one.
  std::optional<Size> split_column;

  void decide(std::initializer_list<Phrase> sentence) { decisions.push_back(text(sentence)); }
};

/// Empties the cells that the user says are missing. The header is found first, as a column may have such a name.
void empty_cells(Layout& layout, const std::vector<std::string>& words);

Contents read_contents(const Sheet& sheet, const ReadOptions& options);

/// Short sentences on how the file was read, and which lines were left out.
std::vector<std::string> notes_on(const Contents& contents, const std::vector<Size>& dropped_lines);

/// The decisions so far, and those on the labels of the columns in use.
std::vector<std::string> decisions_on(const Contents& contents);

}  // namespace mlp::table
