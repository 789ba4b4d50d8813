// A libFuzzer target that reads its input as a table: for a new network, for more training, and for predictions.
// A Refusal is the only way in which the reader may fail.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <set>

#include "../core/table_file.hpp"
#include "base/gap.hpp"
#include "base/refusal.hpp"
#include "data/table/sampling.hpp"
#include "data/table/trained.hpp"

namespace mlp::table {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

bool fits_float(double number) { return std::abs(number) <= limits::kNumber; }
bool is_input(double number) { return fits_float(number) || is_gap(number); }
bool are_same(double a, double b) { return a == b || (is_gap(a) && is_gap(b)); }

void check_encoded(const Encoded& encoded, const Contents& contents) {
  const Table& inputs = encoded.examples.inputs;
  const std::vector<double>& targets = encoded.examples.targets;
  const std::vector<std::string>& classes = encoded.schema.target.categories;
  require(targets.size() + encoded.rows.dropped_lines.size() == contents.layout.rows.size(),
          "a row is kept or dropped");
  require(inputs.shape(0) == targets.size() && inputs.shape(1) == encoded.schema.width(), "inputs match the schema");
  require(std::ranges::all_of(inputs.storage(), is_input) && std::ranges::all_of(targets, fits_float),
          "numbers fit in float32");
  require(classes.size() != 1 && classes.size() <= limits::kClasses, "there are from 2 to 32 classes, or none");
  require(std::set(classes.begin(), classes.end()).size() == classes.size(), "each class has a name of its own");
  require(classes.empty() || std::ranges::max(targets) + 1 == static_cast<double>(classes.size()),
          "targets are classes");
}

void check_file(const Sheet& sheet, std::minstd_rand random) {
  const auto sometimes = [&] { return random() % 4 == 0; };
  ReadOptions options;
  if (sometimes()) options.layout.header = random() % 2 == 0;
  if (sometimes()) options.decimal = ".,"[random() % 2];
  if (sometimes()) options.missing = {"0", "red"};
  if (sometimes()) options.spellings = sometimes() ? Spellings::merge : Spellings::keep;
  Contents contents = read_contents(sheet, options);
  for (const Column& column : contents.columns.all)
    stray_word(contents.layout, column, contents.uses[column.index].role);

  Choices choices;
  if (sometimes()) choices.target = random() % contents.uses.size();
  if (sometimes()) choices.classify = random() % 2 == 0;
  if (sometimes()) choices.roles[random() % contents.uses.size()] = {sometimes() ? Role::ignored : Role::input};
  if (sometimes()) choices.gaps = sometimes() ? Gaps::drop : Gaps::fill;
  const Encoded first = encode(contents, choices);
  check_encoded(first, contents);
  plan_sampling(contents, first, choices);
  notes_on(contents, first.rows.dropped_lines);
  decisions_on(contents);

  try {
    const Examples again = encode_for(first.schema, contents, choices).examples;
    require(std::ranges::equal(again.inputs.storage(), first.examples.inputs.storage(), are_same) &&
                again.targets == first.examples.targets,
            "more training reads alike");
  } catch (const Refusal&) {
    require(false, "a network can go on training on its own table");
  }
  const Table rows = read_rows(first.schema, sheet, options, sometimes());
  require(std::ranges::all_of(rows.storage(), is_input), "rows to predict from fit in float32");
}

}  // namespace
}  // namespace mlp::table

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string text(data, data + size);
  // The bindings remove control characters, two of which end the cells and rows of a sheet.
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  const std::size_t first = text.find_first_of("\t;|");
  const char separator = first != std::string::npos ? text[first] : text.find(',') != std::string::npos ? ',' : ' ';
  const mlp::table::File file(text, separator);
  try {
    // The size seeds the options, so that any input can be replayed from its file alone.
    mlp::table::check_file(file.sheet(), std::minstd_rand(size));
  } catch (const mlp::Refusal& refusal) {
    mlp::table::require(!refusal.reason().empty(), "a refusal gives its reason");
  }
  return 0;
}
