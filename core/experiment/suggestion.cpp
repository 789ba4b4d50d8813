#include "experiment/suggestion.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "experiment/data_spec.hpp"
#include "experiment/setting.hpp"

namespace mlp {
namespace {

/// In a smaller table, the rows set aside are missed in training, and are too few to tell when to stop.
constexpr Size kRowsToStopEarly = 500;
constexpr Size kFewestValidationRows = 50;
/// From here on a table can teach a second layer, and an epoch has many steps.
constexpr Size kManyRows = 5000;

constexpr const char* kBeforePictures = "layers:suggested";

/// The top-level keys that are suggested, each with the control that stands for it in a message.
struct Suggested {
  const char *key, *control;
};
constexpr std::array kSuggested{Suggested{"layers", "layers"}, Suggested{"optimizer", "learningRate"},
                                Suggested{"batchSize", "batchSize"}, Suggested{"l2", "l2"}, Suggested{"stop", "stop"}};

/// A drawing is a table too, and is known by its fixed axes.
bool is_read_table(const DataSpec& data) { return data.table && data.bounds.empty() && !data.image; }

/// To one significant digit, which reads as a setting and not as a measurement.
double rounded(double value) {
  double scale = 1;
  while (value * scale < 1) scale *= 10;
  return std::round(value * scale) / scale;
}

Json settings_for_table(const DataSpec& data) {
  const bool is_large = data.count >= kManyRows;
  const Size wanted = is_large ? 64 : std::clamp<Size>(std::bit_ceil(data.inputs + data.classes), 16, 64);
  // Half of the limit leaves room for the layers that follow.
  const Size units = std::clamp<Size>(limits::kParameters / 2 / data.inputs, 1, wanted);
  const auto layer = [](Size count) { return object({{"units", count}, {"activation", "elu"}}); };
  return object({
      {"layers", is_large ? Json::array({layer(units), layer(32)}) : Json::array({layer(units)})},
      {"optimizer", object({{"kind", "adam"}, {"learningRate", is_large ? 0.003 : 0.01}})},
      {"batchSize", is_large ? 64 : 32},
      // The loss is a mean over the rows, so this is the same belief in small weights whatever their number.
      // A handful of rows could not outweigh it.
      {"l2", rounded(1 / static_cast<double>(std::max<Size>(data.count, 100)))},
  });
}

Json settings_for_pictures(const DataSpec& data) {
  // Half of the limit leaves room for the layers that may follow.
  const Size units = std::clamp<Size>(limits::kParameters / 2 / data.inputs, 1, 128);
  return object(
      {{"layers", Json::array({object({{"units", units}, {"activation", "relu"}})})},
       {"optimizer", object({{"kind", "adam"}, {"learningRate", 0.003}})},
       {"batchSize", 64},
       // The penalty wipes out the starting weights of pixels that are always blank, which would hide what is learned.
       {"l2", 1e-4}});
}

/// The suggested keys of an experiment. Stopping comes with the validation share that it needs.
Json suggested_part(const Experiment& experiment) {
  const Json whole = spelled_out(experiment);
  Json part = Json::object();
  for (const auto& [key, control] : kSuggested) part[key] = whole[key];
  const DataSpec& data = experiment.data;
  part["stop"] = Json::array({whole["stop"], data.splits_validation() ? 0 : data.validation_fraction});
  return part;
}

Json starting_part(DataSpec data) {
  if (!data.splits_validation()) data.validation_fraction = 0;
  return suggested_part(suggest_experiment(std::move(data)));
}

bool is_fixed(std::string_view key, const ControlNames& fixed, const Experiment& base) {
  // A teacher's weights need the teacher's network.
  if (key == "layers" && (has_control(fixed, "layers") || (base.weights && has_control(fixed, "weights")))) return true;
  if (key == "stop" && has_control(fixed, "validationFraction")) return true;
  return std::ranges::any_of(
      settings(), [&](const Setting& setting) { return setting.key == key && has_control(fixed, setting.control); });
}

/// For a change that brings this data. A table's own validation rows stay, and so must a row to train on.
void set_validation_share(Json& change, DataSpec data, const Json& share) {
  if (!data.table || data.splits_validation()) return;
  data.validation_fraction = share.get<double>();
  if (data.test_count() + data.validation_count() < data.count) change["data"]["validationFraction"] = share;
}

}  // namespace

Experiment suggest_experiment(DataSpec data, bool may_stop_early) {
  Json json = is_read_table(data) ? settings_for_table(data) : Json::object();
  if (data.image) json = settings_for_pictures(data);
  if (is_read_table(data) && may_stop_early) {
    const bool is_large = data.count >= kManyRows;
    if (data.validation_count() == 0 && data.count >= kRowsToStopEarly && data.test_fraction <= 0.5)
      data.validation_fraction = is_large ? 0.1 : 0.15;
    if (data.validation_count() >= kFewestValidationRows) json["stop"] = object({{"patience", is_large ? 10 : 30}});
  }
  json["data"] = to_json(data);
  return read_experiment(Field(json));
}

DataChange change_data(const Experiment& base, const ControlNames& fixed, const Field& aside, const Field& change) {
  if (aside.present() && !aside.json().is_object()) aside.expected("an object");
  DataChange result{
      .change = change.json(), .in_full = change.json(), .aside = aside.present() ? aside.json() : Json::object()};
  const DataSpec data = read_data(change["data"]);
  // Pictures keep their settings apart from all other data's, and `Choices` exchanges the two. Meanwhile a note keeps
  // what the table before them started with. Stopping is not exchanged, so it is left out.
  if (data.image) {
    if (is_read_table(base.data)) (result.aside[kBeforePictures] = starting_part(base.data)).erase("stop");
    return result;
  }
  // On leaving pictures, the settings to go by are those that come back.
  const Json now = suggested_part(base.data.image ? Choices(base, fixed, aside).revise(change).experiment : base);
  const Json wanted = starting_part(data);
  // A table that was stored with the defaults alone has no choices either.
  Json start = starting_part(read_data(Field()));
  const Json earlier = base.data.image ? result.aside.value(kBeforePictures, Json()) : starting_part(base.data);
  if (now != start && earlier.is_object()) start.update(earlier);
  result.aside.erase(kBeforePictures);
  // Other settings stay as they were unless they are stated, but this one is part of the table.
  if (is_read_table(data)) set_validation_share(result.change, data, now["stop"][1]);
  result.in_full = result.change;
  for (const auto& [key, control] : kSuggested) {
    // A choice is known by differing from what the data starts with. Where the two agree, only this note tells.
    const std::string note = text({control, ":chosen"});
    const bool is_chosen = now[key] != start[key] || result.aside.value(note, Json()) == now[key];
    result.aside.erase(note);
    if (is_chosen && is_read_table(data) && now[key] == wanted[key]) result.aside[note] = now[key];
    const bool is_stop = std::string_view(key) == "stop";
    if (is_fixed(key, fixed, base) || now[key] == wanted[key] || (is_chosen && !is_read_table(data))) continue;
    const auto state = [&](Json& in) {
      in[key] = is_stop ? wanted[key][0] : wanted[key];
      if (is_stop) set_validation_share(in, data, wanted[key][1]);
    };
    state(result.in_full);
    if (!is_chosen) state(result.change);
    ControlNames& names = is_chosen ? result.kept : result.suited;
    const bool is_other_optimizer = std::string_view(key) == "optimizer" && now[key]["kind"] != wanted[key]["kind"];
    if (!is_stop || now[key][0] != wanted[key][0]) add_control(names, is_other_optimizer ? "optimizer" : control);
    if (is_stop && now[key][1] != wanted[key][1]) add_control(names, "validationFraction");
  }
  return result;
}

}  // namespace mlp
