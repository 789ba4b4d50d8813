#pragma once

#include "data/table/labels.hpp"
#include "data/table/sheet.hpp"

namespace mlp::table {

struct LayoutRequest {
  /// Whether there is a header, if the user has said.
  std::optional<bool> header;
  /// Names that a header is expected to have.
  Labels known;
  /// Keeps lines that look like units, totals or notes, so that a damaged row is refused and not passed over.
  bool keep_doubtful = false;
};

/// Where the table is in a sheet.
struct Layout {
  /// All different, and none empty.
  std::vector<std::string> names;
  /// Zero if there is no header.
  Size header_line = 0;
  /// The header has no name for the first column, as R and pandas write their row names.
  bool unnamed_first = false;
  /// The header is one name short because the first column, which holds classes, has none.
  bool classes_first = false;
  std::vector<Row> rows;
  /// The lines of the rows that were left out for their number of cells.
  std::vector<Size> misshapen;
  /// The lines that are neither the header nor rows.
  std::vector<Size> skipped;
  /// Owns the cells of the rows that are no longer as in the sheet, such as those whose extra tabs were removed.
  std::vector<std::vector<std::string_view>> edited_rows;
};

/// Refuses a sheet with no rows, or with more than a few that have the wrong length or a broken quote.
Layout find_layout(const Sheet& sheet, const LayoutRequest& request);

}  // namespace mlp::table
