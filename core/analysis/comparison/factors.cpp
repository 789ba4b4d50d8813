#include "analysis/comparison/factors.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/comparison/factor_table.hpp"
#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp {
namespace {

/// The rows or the columns of a grid of variants.
class Side {
 public:
  /// Reads a FactorChoice, and makes in `base` the changes that the factor needs.
  Side(const Field& field, const Experiment& given, Json& base) : choice_(read_request<FactorChoice>(field)) {
    described.name = choice_.name.string();
    if (described.name.starts_with("layers")) {
      offer_around(given, base);
    } else {
      factor_ = &choice_.name.entry(factors());
      offer_listed(given.data, base);
    }
    if (choice_.levels.present()) choose(choice_.levels);
    if (!pattern_.empty()) described.values.emplace();
    for (const OfferedLevel& level : levels_) {
      described.offered.push_back(level.name);
      if (!level.is_chosen) continue;
      described.levels.push_back(level.name);
      if (described.values) described.values->push_back(level.value.get<double>());
    }
    std::erase_if(levels_, [](const OfferedLevel& level) { return !level.is_chosen; });
    if (levels_.empty()) choice_.levels.refuse({"choose at least one"});
  }

  void apply(Json& experiment, Size level) const {
    const Json& value = levels_[level].value;
    if (factor_ == nullptr) {
      for (Json* number : numbers_at_path(experiment)) *number = value;
    } else if (factor_->apply != nullptr) {
      factor_->apply(experiment, value);
    } else {
      for (const Setting& setting : settings()) {
        if (!factor_->sets(setting)) continue;
        Json whole = factor_->part.empty() ? value : setting.get(experiment);
        if (!factor_->part.empty()) whole[factor_->part] = value;
        setting.set(experiment, whole);
      }
    }
  }

  /// The top-level key that it changes.
  [[nodiscard]] const char* key() const {
    const Setting* setting = factor_ != nullptr ? factor_->first_setting() : nullptr;
    return setting != nullptr ? setting->key : "layers";
  }
  /// A number in a layer comes after the factors that make the layers.
  [[nodiscard]] bool comes_after(const Side& other) const {
    return factor_ == nullptr || (other.factor_ != nullptr && other.factor_ < factor_);
  }
  /// Where the caller asked for a level: its own place if it was given, or else the factor's name.
  [[nodiscard]] std::string path_of(Size level) const {
    const auto given = std::ranges::find(given_, levels_[level].name);
    if (given == given_.end()) return choice_.name.path();
    return text({choice_.levels.path(), "[", given - given_.begin(), "]"});
  }

  FactorLevels described;

 private:
  void offer_listed(const DataSpec& data, Json& base) {
    described.label = factor_->label;
    const Factor suited = data.image ? factor_->for_pictures() : *factor_;
    pattern_ = suited.pattern;
    const Setting* setting = factor_->first_setting();
    if (setting != nullptr && setting->layer > 0 && base["layers"].empty())
      choice_.name.refuse({"this network has no hidden layer to vary; add one, or compare depths"});
    if (setting != nullptr && setting->name_for(data, true).empty())
      choice_.name.refuse({factor_->label, " cannot be varied on this data"});
    if (factor_->prepare != nullptr) factor_->prepare(base);
    if (factor_->offer != nullptr) levels_ = factor_->offer(base);
    for (std::string_view rest = suited.levels; !rest.empty();) {
      const std::string_view item = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(rest.size(), item.size() + 1));
      const bool is_usual = !item.starts_with('(');
      if (const Size equals = item.find('='); equals != std::string_view::npos) {
        levels_.push_back({std::string(item.substr(equals + 1)), item.substr(0, equals), true});
      } else {
        place(table::parse_number(is_usual ? item : item.substr(1, item.size() - 2), '.').value_or(0)).is_chosen =
            is_usual;
      }
    }
    Json own = setting != nullptr ? setting->get(base) : Json(base["layers"].size());
    if (own.is_null() && setting != nullptr) own = setting->unstated;
    if (!factor_->part.empty()) own = Json(own[factor_->part]);
    if (!pattern_.empty() && own.is_number()) place(own.get<double>()).is_chosen = true;
  }

  /// For a number in a layer: the base's own, its half and its double.
  void offer_around(const Experiment& given, Json& base) {
    // An experiment leaves out the start of a learned parameter while it is the usual one.
    for (Size index = 0; index < given.hidden().size(); ++index) {
      for (const auto& parameter : given.layers[index].activation->learned) {
        if (Json& start = base["layers"][index]["learned"][parameter.users_name()]; start.is_null())
          start = parameter.initial;
      }
    }
    const std::vector<Json*> numbers = numbers_at_path(base);
    const std::string word = described.name.substr(described.name.rfind('.') + 1);
    described.label = described.name;
    pattern_ = word + " #";
    const auto own = numbers.front()->get<double>();
    const double middle = own != 0 ? own : 0.2;
    const bool counts = word == "units" || word == "pieces";
    for (const double value : {own, counts ? std::ceil(middle / 2) : middle / 2, 2 * middle})
      place(value).is_chosen = true;
  }

  /// What `layers.KEY` or `layers[i].KEY` names, where KEY may also be `learned.NAME`.
  [[nodiscard]] std::vector<Json*> numbers_at_path(Json& experiment) const {
    std::vector<Json*> numbers;
    Size index = 0;
    const auto look_in = [&](Json& holder, std::string_view within) {
      for (auto& [key, value] : holder.get_ref<Json::object_t&>()) {
        const bool is_named = described.name == text({"layers.", within, key}) ||
                              described.name == text({"layers[", index, "].", within, key});
        if (is_named && value.is_number()) numbers.push_back(&value);
      }
    };
    for (Json& layer : experiment["layers"].get_ref<Json::array_t&>()) {
      look_in(layer, "");
      if (layer.contains("learned")) look_in(layer["learned"], "learned.");
      ++index;
    }
    if (numbers.empty()) choice_.name.refuse({"no hidden layer has the number ", table::in_quotes(described.name)});
    return numbers;
  }

  /// The level for a number. If it is new, it joins the others in its place.
  OfferedLevel& place(double value) {
    const std::string_view pattern = pattern_;
    const std::string name = pattern.starts_with('#') ? count_text(value, pattern.substr(2))
                                                      : text({pattern.substr(0, pattern.size() - 1), value});
    auto at = levels_.begin();
    while (at != levels_.end() && at->name != name && at->value.get<double>() < value) ++at;
    return at != levels_.end() && at->name == name ? *at : *levels_.insert(at, {name, value, false});
  }

  /// The number in "0.02", "rate 0.02" or "5 units". Anything else stays as it is, to be refused.
  [[nodiscard]] Json number_in(const Json& given) const {
    if (!given.is_string()) return given;
    const std::string lower = table::folded(given.get_ref<const std::string&>()), pattern = table::folded(pattern_);
    std::string_view words = lower;
    if (pattern.starts_with('#')) {
      words = words.substr(0, words.find(std::string_view(pattern).substr(1)));
    } else if (words.starts_with(std::string_view(pattern).substr(0, pattern.size() - 1))) {
      words.remove_prefix(pattern.size() - 1);
    }
    const std::optional<double> number = table::parse_number(words, '.');
    return number ? Json(*number) : given;
  }

  /// By its number, or by its label or its name in the catalog, in any case.
  OfferedLevel& find_level(const Field& item) {
    if (!pattern_.empty()) {
      const Json given = number_in(item.json());
      return place(Field(given, item.path()).number({}));
    }
    const std::string wanted = table::folded(item.string());
    Names names;
    for (OfferedLevel& level : levels_) {
      names.emplace_back(level.value.get_ref<const std::string&>());
      if (wanted == names.back() || wanted == table::folded(level.name)) return level;
    }
    return levels_[item.one_of(names)];
  }

  void choose(const Field& levels) {
    if (levels.length() > limits::kVariants)
      levels.refuse({"has ", levels.length(), " levels; the limit is ", limits::kVariants});
    for (OfferedLevel& level : levels_) level.is_chosen = false;
    // A list of numbers alone may arrive packed.
    const Json unpacked =
        levels.json().is_binary() ? list_of(levels.numbers(), [](double number) { return number; }) : levels.json();
    for (const Field& item : Field(unpacked, levels.path()).items()) {
      OfferedLevel& level = find_level(item);
      level.is_chosen = true;
      given_.push_back(level.name);
    }
  }

  FactorChoice choice_;
  /// Null for a number in a layer.
  const Factor* factor_ = nullptr;
  std::string pattern_;
  Levels levels_;
  std::vector<std::string> given_;
};

/// The base as factors see it: a table without its rows, which variants borrow.
Json without_rows(Json experiment) {
  for (const char* key : {"inputs", "targets", "split", "inputNames", "classes", "categories", "bounds", "scales"})
    experiment["data"].erase(key);
  return experiment;
}

}  // namespace

std::vector<FactorEntry> describe_factors() {
  std::vector<FactorEntry> entries(factors().size());
  std::ranges::transform(factors(), entries.begin(), [](const Factor& factor) {
    const Setting* setting = factor.first_setting();
    const std::string_view control = setting == nullptr ? "layers" : std::string_view(setting->control);
    return FactorEntry{{entry_of(factor)}, factor.setting == "units" ? factor.setting : control};
  });
  return entries;
}

Variation vary(const VaryRequest& request) {
  Experiment given = read_experiment(request.base);
  // A comparison leaves weights out, so they must not make another width look invalid.
  given.weights.reset();
  given.changes.clear();
  const Json full = to_json(given);
  const Json plain = without_rows(full);
  Json base = plain;

  const std::vector<Field> choices = request.factors.items();
  if (choices.empty() || choices.size() > 2) request.factors.refuse({"expected one factor, or two different ones"});
  const Side rows(choices.front(), given, base);
  const bool is_grid = choices.size() == 2;
  const Side columns(choices.back(), given, base);
  if (is_grid && rows.described.name == columns.described.name)
    request.factors.refuse({"expected one factor, or two different ones"});
  const std::vector<std::string>&row_names = rows.described.levels, &column_names = columns.described.levels;
  const Size width = is_grid ? column_names.size() : 1, count = row_names.size() * width;
  if (count > limits::kVariants)
    request.factors.refuse({"that makes ", count, " variants; the limit is ", limits::kVariants});

  Variation variation{.factors = {rows.described}};
  for (Size index = 0; index < count; ++index) {
    const Size row = index / width, column = index % width;
    NamedChange& variant = variation.variants.emplace_back(
        is_grid ? text({row_names[row], ", ", column_names[column]}) : row_names[row], Json::object());
    try {
      Json changed = base;
      const bool columns_first = is_grid && rows.comes_after(columns);
      if (columns_first) columns.apply(changed, column);
      rows.apply(changed, row);
      if (is_grid && !columns_first) columns.apply(changed, column);
      for (const auto& [key, value] : changed.get_ref<const Json::object_t&>()) {
        if (key == rows.key() || key == columns.key() || !plain.contains(key) || plain[key] != value)
          variant.change[key] = value;
      }
      read_changed(full, variant.change);
    } catch (const Refusal& refusal) {
      const std::string path = is_grid ? request.factors.path() : rows.path_of(row);
      throw Refusal(path, text({"“", variant.name, "” cannot be run: ", refusal.reason()}));
    }
  }
  if (is_grid) {
    variation.grid = VariantGrid{row_names, column_names};
    variation.factors.push_back(columns.described);
  }
  return variation;
}

}  // namespace mlp
