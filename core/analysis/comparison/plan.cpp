#include "analysis/comparison/plan.hpp"

#include <cmath>

namespace mlp {
namespace {

/// Each costs a pass over the training rows in every run.
constexpr Size kCheckpoints = 24;
/// A run on pictures takes a hundred times as long as one on the plane, and depends less on its seed.
/// With fewer seeds than this, no difference among many variants could be significant.
constexpr Size kSeedsForPictures = 10;

/// Weights set by hand would give every seed the same start. Returns whether there were any.
bool drop_weights(Json& experiment) {
  bool dropped = experiment.erase("weights") > 0;
  if (const auto changes = experiment.find("changes"); changes != experiment.end() && changes->is_array()) {
    for (Json& made : *changes) {
      if (made.contains("change") && made["change"].is_object())
        dropped = made["change"].erase("weights") > 0 || dropped;
    }
  }
  return dropped;
}

Json object_in(const Field& field) {
  if (field.present() && !field.json().is_object()) field.expected("an object");
  return field.present() ? field.json() : Json::object();
}

VariantGrid read_grid(const Field& field, Size variants) {
  auto grid = read_request<VariantGrid>(field);
  const Size cells = grid.rows.size() * grid.columns.size();
  if (cells != variants) field.refuse({"has ", cells, " cells for ", variants, " variants"});
  return grid;
}

/// A round number of epochs with about as many updates in it as 300 have on the default data, or a quarter of
/// that for pictures.
Epoch usual_budget(const Experiment& experiment) {
  const bool are_pictures = experiment.data.image.has_value();
  const double updates = are_pictures ? 1875 : 7500;
  const auto rows = static_cast<double>(experiment.data.train_count());
  const double epochs = updates / std::ceil(rows / static_cast<double>(experiment.settings.batch_size));
  for (const Epoch round : {5000, 2000, 1000, 500, 300, 200, 100, 50, 20, 10, 5}) {
    if (static_cast<double>(round) <= epochs && (round >= 10 || are_pictures)) return round;
  }
  return are_pictures ? 2 : 10;
}

/// Variants that stop at different epochs must each get to their own.
Epoch default_budget(const std::vector<Variant>& variants) {
  const Experiment& first = variants.front().experiment;
  Epoch budget = usual_budget(first);
  const Epoch own = first.settings.stop.epochs.value_or(0);
  for (const Variant& variant : variants) {
    const Epoch other = variant.experiment.settings.stop.epochs.value_or(0);
    if (other != own) budget = std::max({budget, own, other});
  }
  return budget;
}

/// A table is large, so a variant that only treats the base's table in another way does not repeat it.
bool borrows_rows(const Json& base, const Field& change) {
  const Field data = change["data"];
  return data.present() && data.json().is_object() && data["kind"].is("table") && !data["inputs"].present() &&
         !data["targets"].present() && base.contains("data") && base["data"].contains("inputs");
}

/// A name must tell its variant from the others, in the verdict and in a file of results.
std::vector<std::string> read_names(const std::vector<Field>& variants) {
  std::vector<std::string> names, trimmed;
  const auto is_taken = [&](const std::string& name) { return std::ranges::find(trimmed, name) != trimmed.end(); };
  for (const Field& variant : variants) {
    const Field field = variant["name"];
    const std::string& name = names.emplace_back(field.string(""));
    if (!field.present()) continue;
    constexpr const char* kSpace = " \t\r\n";
    const Size first = name.find_first_not_of(kSpace);
    if (first == std::string::npos) field.refuse({"a variant's name cannot be empty"});
    const std::string bare = name.substr(first, name.find_last_not_of(kSpace) + 1 - first);
    if (is_taken(bare)) field.refuse({"an earlier variant has this name; give each its own"});
    trimmed.push_back(bare);
  }
  for (Size index = 0; index < names.size(); ++index) {
    if (!names[index].empty()) continue;
    Size number = index + 1;
    while (is_taken(text({"Variant ", number}))) ++number;
    names[index] = trimmed.emplace_back(text({"Variant ", number}));
  }
  return names;
}

/// As `read_changed`, but refused under the path of whichever of the two is at fault.
Experiment read_variant(const Json& base, const Field& change) {
  try {
    return read_changed(base, change.json());
  } catch (const Refusal& refusal) {
    const std::string& path = refusal.path();
    const bool is_changed = change[path.substr(0, path.find_first_of(".["))].present();
    if (is_changed) throw Refusal(text({change.path(), ".", path}), refusal.reason());
    throw Refusal(text({"base.", path}), text({refusal.reason(), " (with ", change.path(), ")"}));
  }
}

}  // namespace

Experiment read_changed(const Json& base, const Json& change) {
  Json merged = base;
  for (const auto& [key, value] : change.get_ref<const Json::object_t&>()) {
    if (key == "data" && borrows_rows(base, Field(change))) {
      merged[key].update(value);
    } else {
      merged[key] = value;
    }
  }
  return read_experiment(Field(merged));
}

std::vector<Epoch> spaced_epochs(Epoch last, Size count) {
  std::vector<Epoch> epochs;
  for (Size index = 0; index + 1 < count; ++index) {
    const double share = static_cast<double>(index) / static_cast<double>(count - 1);
    const Epoch epoch = std::llround(std::pow(static_cast<double>(last), share));
    if (epoch < last && (epochs.empty() || epoch > epochs.back())) epochs.push_back(epoch);
  }
  epochs.push_back(last);
  return epochs;
}

Plan read_plan(const Field& field) {
  if (!field.present()) field.expected("a comparison, which is an object");
  const auto spec = read_request<ComparisonSpec>(field);
  Plan plan{.seeds = spec.seeds};
  const std::vector<Field> variants = spec.variants.items();
  if (variants.empty() || variants.size() > limits::kVariants) {
    spec.variants.refuse({"expected from 1 to ", limits::kVariants, " variants, got ", variants.size()});
  }
  if (variants.size() * plan.seeds > limits::kRuns) {
    field["seeds"].refuse({"that makes ", variants.size() * plan.seeds, " runs; the limit is ", limits::kRuns});
  }
  if (spec.grid.present()) plan.grid = read_grid(spec.grid, variants.size());

  Json base = object_in(spec.base);
  plan.dropped_weights = drop_weights(base);
  std::ignore = spec.base["seed"].whole(1, 0, limits::kWhole - static_cast<std::int64_t>(plan.seeds));
  std::shared_ptr<const Examples> shared_table;
  const std::vector<std::string> names = read_names(variants);
  for (const Field& variant : variants) {
    const Field given = read_request<VariantSpec>(variant).change;
    if (given["seed"].present()) given["seed"].refuse({"variants share their seeds; set base.seed instead"});
    Json change = object_in(given);
    plan.dropped_weights = drop_weights(change) || plan.dropped_weights;
    Experiment experiment = read_variant(base, Field(change, given.path()));
    if (!change.contains("data") || borrows_rows(base, given)) {
      if (!shared_table) shared_table = experiment.data.table;
      experiment.data.table = shared_table;
    }
    plan.variants.push_back({names[plan.variants.size()], std::move(experiment), change.contains("data")});
  }
  if (!field["seeds"].present() && plan.variants.front().experiment.data.image) plan.seeds = kSeedsForPictures;
  plan.epochs = spec.epochs.whole(default_budget(plan.variants), 1);
  plan.checkpoints = spaced_epochs(plan.epochs, kCheckpoints);
  return plan;
}

Experiment Plan::experiment_of(Size run) const {
  Experiment experiment = variants[run % variants.size()].experiment;
  experiment.seed += static_cast<std::int64_t>(run / variants.size());
  return experiment;
}

}  // namespace mlp
