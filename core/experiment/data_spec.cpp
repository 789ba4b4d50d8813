#include "experiment/data_spec.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "data/digits.hpp"
#include "experiment/held_tables.hpp"
#include "experiment/pictures.hpp"

namespace mlp {
namespace {

constexpr std::string_view kTable = "table";
/// Beyond this the squares of noisy inputs would leave float32.
constexpr double kMostNoise = 1e9;

bool is_class_index(double target, Size classes) {
  return target >= 0 && target < static_cast<double>(classes) && target == std::floor(target);
}

void read_generated(const Field& field, DataSpec& data) {
  Names keys{"kind", "count", "noise", "testFraction", "standardize", "validationFraction", "labelNoise", "hideTest"};
  if (data.formula) keys.emplace_back("formula");
  field.allow_only(keys);
  data.inputs = data.generator->inputs;
  data.classes = data.generator->classes;
  data.count = field["count"].count(500, 1, limits::kRows);
  data.noise = field["noise"].number(0, 0, kMostNoise);
  data.test_fraction = field["testFraction"].number(0.5, 0, 1);
  data.standardize = field["standardize"].boolean(false);
  if (data.generator->fixed_rows > 0) {
    data.count = data.generator->fixed_rows;
    data.noise = data.test_fraction = data.validation_fraction = data.label_noise = 0;
  }
}

void read_digits(const Field& field, DataSpec& data) {
  field.allow_only({"kind", "count", "testCount", "validationFraction", "labelNoise", "hideTest"});
  const Size test = field["testCount"].count(2000, 0, digits::kTest);
  data.generator = &digits::kKind;
  data.image = {digits::kSide, digits::kSide};
  data.inputs = digits::kPixels;
  data.classes = digits::kKind.classes;
  data.names.classes = data.class_names();
  data.count = field["count"].count(10'000, 1, digits::kTraining) + test;
  data.test_fraction = static_cast<double>(test) / static_cast<double>(data.count);
}

Size read_class_count(const Field& field, const std::vector<double>& targets) {
  const bool whole =
      std::ranges::all_of(targets, [](double target) { return is_class_index(target, limits::kClasses); });
  const bool looks_like_classes = whole || field["classes"].present();
  if (field["task"].one_of({"regression", "classification"}, looks_like_classes ? "classification" : "regression") ==
      0) {
    if (!field["classes"].items().empty()) field["classes"].refuse({"regression has no classes"});
    return 0;
  }
  const Size most = field["classes"].present() ? field["classes"].strings().size() : limits::kClasses;
  if (most < 2 || most > limits::kClasses) {
    field["classes"].refuse({"expected from 2 to ", limits::kClasses, " classes, got ", most});
  }
  for (Size row = 0; row < targets.size(); ++row) {
    if (!is_class_index(targets[row], most)) {
      field["targets"].place(row).refuse({"expected a class index from 0 to ", most - 1, " (the limit is ",
                                          limits::kClasses, " classes), got ", targets[row]});
    }
  }
  return field["classes"].present() ? most : std::max<Size>(2, static_cast<Size>(std::ranges::max(targets)) + 1);
}

void read_names(const Field& field, DataSpec& data) {
  if (const Field names = field["inputNames"]; names.present()) {
    const Size count = data.names.inputs.emplace(names.strings()).size();
    if (count != data.inputs) names.refuse({"expected a name for each of the ", data.inputs, " inputs, got ", count});
  }
  if (field["targetName"].present()) data.names.target = field["targetName"].string();
  if (field["classes"].present()) data.names.classes = field["classes"].strings();
  for (const Field& item : field["categories"].items()) {
    item.allow_only({"name", "column", "values"});
    data.names.categories.push_back(
        {item["name"].string(), item["column"].count({}, 0, data.inputs - 1), item["values"].strings()});
    const Size room = data.inputs - data.names.categories.back().column;
    const Size values = data.names.categories.back().values.size();
    if (values == 0 || values > room) item["values"].refuse({"expected from 1 to ", room, " values, got ", values});
  }
}

/// A row of two numbers for each input, and then one for a regression's target. None if the field is missing.
Table read_pairs(const Field& field, const DataSpec& data, std::string_view pair) {
  if (!field.present()) return zero_table(0, 2);
  Table pairs = field.table(2, limits::kCells, limits::kCells);
  if (pairs.shape(0) != data.inputs + (data.classes == 0 ? 1 : 0)) {
    field.refuse({"expected ", pair, " for each input", data.classes == 0 ? " and for the target" : "", ", got ",
                  count_text(static_cast<double>(pairs.shape(0)), "pair")});
  }
  return pairs;
}

void read_bounds(const Field& field, DataSpec& data) {
  const Table bounds = read_pairs(field, data, "[low, high]");
  for (Size axis = 0; axis < bounds.shape(0); ++axis) {
    data.bounds.push_back({bounds(axis, 0), bounds(axis, 1)});
    if (bounds(axis, 0) >= bounds(axis, 1)) field.place(axis).refuse({"the low end must be below the high end"});
  }
}

void read_scales(const Field& field, DataSpec& data) {
  const Table scales = read_pairs(field, data, "[mean, deviation]");
  for (Size column = 0; column < scales.shape(0); ++column) {
    data.scales.push_back({scales(column, 0), scales(column, 1)});
    if (scales(column, 1) <= 0) field.place(column).refuse({"the deviation must be above 0"});
    if (data.table->are_pictures() && column < data.inputs && data.scales.back() != Scale{0, scales(0, 1)})
      field.place(column).refuse({"pixels are scaled together, so each has the mean 0 and the same deviation"});
  }
}

/// A fraction beside `split` must agree with it.
void check_fraction(const Field& fraction, Size asked, Size in_split, Size count, Part part) {
  if (!fraction.present() || asked == in_split) return;
  fraction.refuse({"split has ", in_split, " of the ", count, " rows as ", magic_enum::enum_name(part),
                   " rows; leave out one of the two keys"});
}

void read_split(const Field& field, DataSpec& data) {
  const Field split = field["split"];
  data.test_fraction = field["testFraction"].number(0.2, 0, 1);
  if (!split.present()) return;
  const Names names{"train", "test", "validation"};
  const HeldTable* held = held_table(split);
  std::vector<Part> parts = held != nullptr ? held->split : std::vector<Part>();
  for (const Field& item : (held != nullptr ? Field() : split).items())
    parts.push_back(static_cast<Part>(item.one_of(names)));
  if (parts.size() != data.count)
    split.refuse({"expected one for each of the ", data.count, " rows, got ", parts.size()});
  if (std::ranges::find(parts, Part::train) == parts.end()) split.refuse({"leaves no row for training"});
  const Size test = data.test_count(), validation = data.validation_count();
  data.fix_split(std::move(parts));
  check_fraction(field["testFraction"], test, data.test_count(), data.count, Part::test);
  check_fraction(field["validationFraction"], validation, data.validation_count(), data.count, Part::validation);
}

std::shared_ptr<const Examples> read_examples(const Field& field, const std::optional<Image>& image) {
  const Field inputs = field["inputs"];
  if (const HeldTable* held = held_table(inputs)) {
    if (held->rows->are_pictures() && !image) field["image"].expected("the width and height of these pictures");
    return held->rows;
  }
  Examples table =
      image ? read_pictures(inputs, *image) : Examples{inputs.table({}, limits::kRows, limits::kCells, true)};
  const Size count = table.inputs.shape(0) + table.pictures.rows.size();
  if (count == 0 || table.inputs.shape(1) == 0) inputs.refuse({"expected at least one row with at least one number"});
  table.targets = field["targets"].numbers();
  if (table.targets.size() != count) {
    field["targets"].refuse({"expected one for each of the ", count, " rows, got ", table.targets.size()});
  }
  return shared_with_held(std::move(table));
}

void read_table(const Field& field, DataSpec& data) {
  field.allow_only({"kind", "task", "inputs", "targets", "testFraction", "standardize", "inputNames", "targetName",
                    "classes", "categories", "bounds", "scales", "split", "groupCopies", "validationFraction",
                    "labelNoise", "image", "hideTest"});
  data.image = read_image(field["image"]);
  std::shared_ptr<const Examples> table = read_examples(field, data.image);
  data.count = table->targets.size();
  data.inputs = table->inputs.shape(1);
  if (data.image && data.image->width * data.image->height != data.inputs) {
    field["image"].refuse({"has ", data.image->width * data.image->height, " pixels, but a row has ", data.inputs});
  }
  data.classes = read_class_count(field, table->targets);
  read_split(field, data);
  data.group_copies = field["groupCopies"].boolean(false);
  data.standardize = field["standardize"].boolean(true);
  data.table = std::move(table);
  read_names(field, data);
  read_bounds(field["bounds"], data);
  read_scales(field["scales"], data);
}

}  // namespace

DataSpec read_data(const Field& field) {
  Names kinds;
  for (const Generator& generator : generators()) kinds.push_back(generator.name);
  kinds.push_back(digits::kKind.name);
  kinds.push_back(kFormulaKind);
  kinds.push_back(kTable);

  DataSpec data;
  const Size kind = field["kind"].one_of(kinds, "circle");
  data.validation_fraction = field["validationFraction"].number(0, 0, 1);
  data.label_noise = field["labelNoise"].number(0, 0, 1);
  data.hides_test = field["hideTest"].boolean(false);
  if (kinds[kind] == kTable) {
    read_table(field, data);
  } else if (kinds[kind] == digits::kKind.name) {
    read_digits(field, data);
  } else {
    if (kinds[kind] == kFormulaKind)
      data.formula = std::make_shared<FormulaData>(field["formula"].string(), field["formula"].path());
    data.generator = data.formula ? data.formula->generator : &generators()[kind];
    read_generated(field, data);
  }
  if (data.test_count() + data.validation_count() >= data.count) {
    field[data.test_count() >= data.count ? "testFraction" : "validationFraction"].refuse(
        {"leaves none of the ", count_text(static_cast<double>(data.count), "row"), " for training; lower it"});
  }
  if (data.label_noise > 0 && data.classes == 0)
    field["labelNoise"].refuse({"regression has no class labels to change"});
  return data;
}

std::vector<Feature> read_features(const Field& field, Size inputs) {
  std::vector<Feature> features;
  if (!field.present()) {
    for (Size column = 0; column < inputs; ++column) features.push_back(column_feature(column));
  }
  std::set<std::string> seen;
  for (const Field& item : field.items()) {
    features.push_back(parse_feature(item.string(), inputs, item.path()));
    if (!seen.insert(features.back().compact()).second) item.refuse({features.back().name, " is listed twice"});
  }
  if (features.empty()) field.refuse({"the network needs at least one feature"});
  return features;
}

Json to_json(const DataNames& names) {
  Json json = Json::object();
  if (names.inputs) json["inputNames"] = *names.inputs;
  if (names.target) json["targetName"] = *names.target;
  if (names.classes) json["classes"] = *names.classes;
  for (const auto& [name, column, values] : names.categories)
    json["categories"].push_back(object({{"name", name}, {"column", column}, {"values", values}}));
  return json;
}

Json to_json(const DataSpec& data) {
  Json json;
  if (data.table) {
    json = object({{"kind", kTable}, {"task", data.task()}});
    const HeldTable* held = held_table(*data.table);
    if (data.image) json["image"] = object({{"width", data.image->width}, {"height", data.image->height}});
    json["inputs"] = held != nullptr              ? held->handle(HeldTable::List::inputs)
                     : data.table->are_pictures() ? pictures_to_json(*data.table)
                                                  : pack_table(data.table->inputs);
    json["targets"] = held != nullptr ? held->handle(HeldTable::List::targets) : pack_list(data.table->targets);
    json.update(to_json(data.names));
    for (const Interval& range : data.bounds) json["bounds"].push_back(pack_list(std::array{range.low, range.high}));
    for (const Scale& scale : data.scales) json["scales"].push_back(pack_list(std::array{scale.mean, scale.deviation}));
    if (!data.split.empty()) {
      json["split"] = held != nullptr && held->split == data.split
                          ? held->handle(HeldTable::List::split)
                          : list_of(data.split, [](Part part) { return magic_enum::enum_name(part); });
    }
    if (data.group_copies) json["groupCopies"] = true;
  } else if (data.is_digits()) {
    json = object(
        {{"kind", digits::kKind.name}, {"count", data.count - data.test_count()}, {"testCount", data.test_count()}});
  } else {
    json = object({{"kind", data.generator->name}, {"count", data.count}, {"noise", data.noise}});
    if (data.formula) json["formula"] = data.formula->formula.source();
  }
  if (!data.is_digits()) json["testFraction"] = data.test_fraction;
  if (data.validation_fraction > 0) json["validationFraction"] = data.validation_fraction;
  if (data.label_noise > 0) json["labelNoise"] = data.label_noise;
  if (data.hides_test) json["hideTest"] = true;
  if (!data.is_digits()) json["standardize"] = data.standardize;
  return json;
}

}  // namespace mlp
