#include "analysis/comparison/factors.hpp"

#include <algorithm>

#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp {
namespace {

struct Level {
  std::string name;
  /// What `apply` is given.
  Json value;
  bool usual;
};
using Levels = std::vector<Level>;

/// The numbers that a factor takes, beyond those on offer.
struct Numbers {
  bool any = false;
  /// What is counted, from `least` to `most`. A rate counts nothing.
  const char* noun = nullptr;
  Size least = 0, most = 0;
};

struct Factor {
  std::string_view name, label, description;
  /// The top-level key that it changes.
  const char* key;
  Levels (*offer)(const Experiment& base);
  void (*apply)(Json& value, const Json& level);
  Numbers numbers{};
};

bool among(std::string_view name, const Names& names) { return std::ranges::find(names, name) != names.end(); }

/// The level for a number among levels that are in order. If it is new, it joins them in its place.
Level& place(Levels& levels, double value, const char* noun) {
  const std::string name = noun != nullptr ? count_text(value, noun) : text({"rate ", value});
  if (const auto known = std::ranges::find(levels, name, &Level::name); known != levels.end()) return *known;
  const auto number_of = [](const Level& level) { return level.value.get<double>(); };
  return *levels.insert(std::ranges::upper_bound(levels, value, {}, number_of), {name, value, false});
}

/// The base's own value, the usual ones and the others on offer, in order.
Levels numbers(std::initializer_list<double> usual, std::initializer_list<double> others, double own,
               const char* noun) {
  Levels levels;
  place(levels, own, noun).usual = true;
  for (const double value : usual) place(levels, value, noun).usual = true;
  for (const double value : others) place(levels, value, noun);
  return levels;
}

/// Every entry of a registry, of which some are the usual ones.
Levels levels_of(const auto& registry, const Names& usual) {
  Levels levels;
  for (const auto& one : registry) levels.push_back({std::string(one.label), one.name, among(one.name, usual)});
  return levels;
}

Levels offer_activations(const Experiment& base) {
  return levels_of(activations(), {"relu", "gelu", "sigmoid", "tanh", base.layers.front().activation->name});
}

void apply_activation(Json& layers, const Json& name) {
  for (Json& layer : layers) {
    // A layer that has this activation already keeps its option.
    if (layer["activation"] != name)
      layer = object({{"units", layer["units"]}, {"activation", name}, {"bias", layer.value("bias", true)}});
  }
}

Levels offer_optimizers(const Experiment& base) {
  Levels levels;
  for (const Optimizer& one : optimizers()) {
    const double rate = &one == base.settings.optimizer ? base.settings.learning_rate : one.usual_rate;
    levels.push_back({std::string(one.label), object({{"kind", one.name}, {"learningRate", rate}}), true});
  }
  return levels;
}

Levels offer_initializers(const Experiment& base) {
  return levels_of(initializers(), {"xavier", "he", "normal", "zeros", base.init.kind->name});
}

Levels offer_rates(const Experiment& base) {
  return numbers({0.001, 0.01, 0.1, 1}, {0.0001, 0.003, 0.03, 0.3, 3, 10}, base.settings.learning_rate, nullptr);
}

Levels offer_widths(const Experiment& base) {
  return numbers({2, 3, 4, 8}, {1, 6, 16, 32, 64}, static_cast<double>(base.layers.front().units), "unit");
}

void apply_width(Json& layers, const Json& units) {
  for (Json& layer : layers) layer["units"] = units;
}

Levels offer_depths(const Experiment& base) {
  return numbers({0, 1, 2, 4}, {3, 6, 8, 12}, static_cast<double>(base.hidden().size()), "layer");
}

void apply_depth(Json& layers, const Json& depth) {
  const Json last = layers.empty() ? object({{"units", 8}, {"activation", "tanh"}}) : layers.back();
  layers.get_ref<Json::array_t&>().resize(depth.get<Size>(), last);
}

/// In the order in which they are applied: a rate must follow the optimizer that would reset it.
constexpr std::array kFactors{
    Factor{"activation", "Activations", "Every hidden layer gets the same activation.", "layers", offer_activations,
           apply_activation},
    Factor{"optimizer", "Optimizers", "Yours keeps its learning rate, and the others take their usual one.",
           "optimizer", offer_optimizers, [](Json& optimizer, const Json& level) { optimizer = level; }},
    Factor{"learningRate", "Learning rates", "The same optimizer, with smaller and larger steps.", "optimizer",
           offer_rates, [](Json& optimizer, const Json& rate) { optimizer["learningRate"] = rate; },
           Numbers{.any = true}},
    Factor{"width", "Widths", "Every hidden layer gets the same number of units.", "layers", offer_widths, apply_width,
           Numbers{true, "unit", 1, limits::kUnits}},
    Factor{"depth", "Depths", "The last hidden layer is repeated, or taken away.", "layers", offer_depths, apply_depth,
           Numbers{true, "layer", 0, limits::kHiddenLayers}},
    Factor{"init", "Initializers", "Other ways to draw the starting weights.", "init", offer_initializers,
           [](Json& init, const Json& kind) { init["kind"] = kind; }},
};

/// The rows or the columns of a grid of variants.
struct Side {
  const Factor* factor;
  Levels offered, chosen;
};

/// The number in "0.02", "rate 0.02" or "5 units". Anything else stays as it is, to be refused.
Json number_in(const Json& given) {
  if (!given.is_string()) return given;
  const std::string lower = table::folded(given.get_ref<const std::string&>());
  std::string_view words = lower;
  if (words.starts_with("rate ")) words.remove_prefix(words.find(' ') + 1);
  const Size space = words.find(' ');
  if (table::is_among(words.substr(space + 1), "|unit|units|layer|layers|")) words = words.substr(0, space);
  const std::optional<double> number = table::parse_number(words, '.');
  return number ? Json(*number) : given;
}

/// By its number, or by its label or its name in the catalog, in any case.
Level& find_level(Side& side, const Field& item) {
  if (const auto [any, noun, least, most] = side.factor->numbers; any) {
    const Json given = number_in(item.json());
    const Field number(given, item.path());
    return place(side.offered,
                 noun != nullptr ? static_cast<double>(number.count({}, least, most)) : number.number({}, 0), noun);
  }
  const std::string wanted = table::folded(item.string());
  Names names;
  for (Level& level : side.offered) {
    const Json& name = level.value.is_object() ? level.value["kind"] : level.value;
    names.emplace_back(name.get_ref<const std::string&>());
    if (wanted == names.back() || wanted == table::folded(level.name)) return level;
  }
  return side.offered[item.one_of(names)];
}

Side read_side(const Field& field, const Experiment& base) {
  const auto [name, levels] = read_request<FactorChoice>(field);
  Side side{.factor = &name.entry(std::span<const Factor>(kFactors))};
  if (base.hidden().empty() && among(side.factor->name, {"activation", "width"})) {
    name.refuse({"this network has no hidden layer to vary; add one, or compare depths"});
  }
  side.offered = side.factor->offer(base);
  for (Level& level : side.offered) level.usual = level.usual && !levels.present();
  // A list of numbers alone may arrive packed.
  const bool packed = levels.present() && levels.json().is_binary();
  if (levels.present() && levels.length() > limits::kVariants) {
    levels.refuse({"has ", levels.length(), " levels; the limit is ", limits::kVariants});
  }
  const Json unpacked = packed ? list_of(levels.numbers(), [](double number) { return number; }) : Json();
  for (const Field& item : (packed ? Field(unpacked, levels.path()) : Field(levels)).items())
    find_level(side, item).usual = true;
  std::ranges::copy_if(side.offered, std::back_inserter(side.chosen), &Level::usual);
  if (side.chosen.empty()) levels.refuse({"choose at least one"});
  return side;
}

std::vector<std::string> names_of(const Levels& levels) {
  std::vector<std::string> names;
  for (const Level& level : levels) names.push_back(level.name);
  return names;
}

}  // namespace

std::vector<Entry> describe_factors() {
  std::vector<Entry> entries(kFactors.size());
  std::ranges::transform(kFactors, entries.begin(), entry_of<Factor>);
  return entries;
}

Variation vary(const VaryRequest& request) {
  const Experiment base = read_experiment(request.base);
  const std::vector<Field> factors = request.factors.items();
  std::vector<Side> sides;
  for (Size at = 0; at < std::min<Size>(factors.size(), 3); ++at) sides.push_back(read_side(factors[at], base));
  if (sides.empty() || sides.size() > 2 || (sides.size() == 2 && sides[0].factor == sides[1].factor)) {
    request.factors.refuse({"expected one factor, or two different ones"});
  }
  const Json full = to_json(base);
  const Side& rows = sides.front();
  const Side& columns = sides.back();
  const bool is_grid = sides.size() == 2;
  if (const Size count = rows.chosen.size() * columns.chosen.size(); is_grid && count > limits::kVariants) {
    request.factors.refuse({"that makes ", count, " variants; the limit is ", limits::kVariants});
  }

  Variation variation;
  for (const Level& row : rows.chosen) {
    for (const Level& column : is_grid ? std::span(columns.chosen) : std::span(&row, 1)) {
      Json change = Json::object();
      for (const Factor& factor : kFactors) {
        if (&factor != rows.factor && &factor != columns.factor) continue;
        if (!change.contains(factor.key)) change[factor.key] = full[factor.key];
        factor.apply(change[factor.key], (&factor == rows.factor ? row : column).value);
      }
      variation.variants.push_back({is_grid ? text({row.name, ", ", column.name}) : row.name, std::move(change)});
    }
  }
  if (is_grid) variation.grid = VariantGrid{names_of(rows.chosen), names_of(columns.chosen)};
  for (const Side& side : sides)
    variation.factors.push_back({side.factor->name, names_of(side.chosen), names_of(side.offered)});
  return variation;
}

}  // namespace mlp
