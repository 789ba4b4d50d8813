#include "data/table/sheet.hpp"

#include <algorithm>

#include "base/refusal.hpp"

namespace mlp::table {
namespace {

constexpr char kCellEnd = '\x1f', kRowEnd = '\x1e';
constexpr double kMegabyte = 1024 * 1024;
constexpr double kMostMegabytes = 50, kMostUnpackedMegabytes = 200;
/// Room for the target, a header and trailing separators. The inputs are counted exactly later.
constexpr double kMostCells = 1.05 * limits::kCells;

}  // namespace

Size Row::extent() const {
  Size end = size();
  while (end > 0 && cells[end - 1].empty()) --end;
  return end;
}

Size Row::filled() const {
  return static_cast<Size>(std::ranges::count_if(cells, [](std::string_view cell) { return !cell.empty(); }));
}

Sheet::Sheet(std::string_view cells, std::span<const double> lines, char separator,
             std::span<const double> broken_lines)
    : separator(separator) {
  for (const double line : broken_lines) broken_quotes.push_back(static_cast<Size>(line));
  // Reserved in full, so that the rows' views of it stay valid.
  cells_.reserve(static_cast<Size>(std::ranges::count_if(cells, [](char c) { return c == kCellEnd || c == kRowEnd; })));
  for (Size at = 0, start = 0, first_cell = 0; at < cells.size() && rows.size() < lines.size(); ++at) {
    if (cells[at] != kCellEnd && cells[at] != kRowEnd) continue;
    cells_.emplace_back(cells.data() + start, at - start);
    start = at + 1;
    if (cells[at] == kCellEnd) continue;
    rows.push_back({Cells(cells_).subspan(first_cell), static_cast<Size>(lines[rows.size()])});
    first_cell = cells_.size();
  }
}

void check_size(double bytes, double rows, double cells, double unpacked_bytes) {
  if (unpacked_bytes > kMostUnpackedMegabytes * kMegabyte) {
    refuse({"the workbook unpacks to more than the limit of ", kMostUnpackedMegabytes, " MB; save the sheet as CSV"});
  }
  if (bytes > kMostMegabytes * kMegabyte) {
    refuse({"the file is larger than the limit of ", kMostMegabytes, " MB; keep fewer rows or columns"});
  }
  if (rows > limits::kRows + kLinesAbove) {
    refuse({"the file has more rows than the limit of ", limits::kRows, "; keep a sample of them"});
  }
  if (cells > kMostCells) {
    refuse({"the file has more cells than the limit of ", limits::kCells, "; keep fewer rows or columns"});
  }
}

void refuse(std::initializer_list<Phrase> reason) { throw Refusal("", text(reason)); }

}  // namespace mlp::table
