#include "data/table/sheet.hpp"

#include <algorithm>

namespace mlp::table {
namespace {

constexpr char kCellEnd = '\x1f', kRowEnd = '\x1e';
constexpr double kMegabyte = 1024 * 1024;
constexpr double kMostMegabytes = 50;

}  // namespace

Size Row::extent() const {
  Size end = size();
  while (end > 0 && cells[end - 1].empty()) --end;
  return end;
}

Size Row::filled() const {
  return static_cast<Size>(std::ranges::count_if(cells, [](std::string_view cell) { return !cell.empty(); }));
}

Sheet::Sheet(const Field& field) : separator(field["separator"].string()[0]) {
  const Field joined = field["cells"];
  if (!joined.present() || !joined.json().is_string()) joined.expected("text");
  const std::string_view all = joined.json().get_ref<const std::string&>();
  const std::vector<double> lines = field["lines"].numbers();

  // Reserved in full, so that the rows' views of it stay valid.
  cells_.reserve(static_cast<Size>(std::ranges::count_if(all, [](char c) { return c == kCellEnd || c == kRowEnd; })));
  for (Size at = 0, start = 0, first_cell = 0; at < all.size() && rows.size() < lines.size(); ++at) {
    if (all[at] != kCellEnd && all[at] != kRowEnd) continue;
    cells_.emplace_back(all.data() + start, at - start);
    start = at + 1;
    if (all[at] == kCellEnd) continue;
    rows.push_back({Cells(cells_).subspan(first_cell), static_cast<Size>(lines[rows.size()])});
    first_cell = cells_.size();
  }
}

Json check_size(const Field& field) {
  if (field["bytes"].number(0) > kMostMegabytes * kMegabyte) {
    refuse({"the file is larger than the limit of ", kMostMegabytes, " MB; keep fewer rows or columns"});
  }
  if (field["rows"].number(0) > limits::kRows + kLinesAbove) {
    refuse({"the file has more rows than the limit of ", limits::kRows, "; keep a sample of them"});
  }
  // The allowance is for the target, a header and trailing separators. The inputs are counted exactly later.
  if (field["cells"].number(0) > 1.05 * limits::kCells) {
    refuse({"the file has more cells than the limit of ", limits::kCells, "; keep fewer rows or columns"});
  }
  return {};
}

void refuse(std::initializer_list<Phrase> reason) { throw Refusal("", text(reason)); }

}  // namespace mlp::table
