#include "experiment/settings.hpp"

namespace mlp {

namespace {

constexpr std::array kStatusNames{"training", "converged", "diverged"};

}  // namespace

Metrics metrics_from(const Json& json) {
  Metrics metrics{.epoch = json.at("epoch").get<Epoch>()};
  for (Size status = 0; status < kStatusNames.size(); ++status) {
    if (json.at("status") == kStatusNames[status]) metrics.status = static_cast<Status>(status);
  }
  for (const Measure& measure : kMeasures) {
    if (const Json& value = json.at(measure.name); !value.is_null()) metrics.*measure.of = value.get<double>();
  }
  return metrics;
}

Json to_json(const Metrics& metrics) {
  Json json = object({{"epoch", metrics.epoch}, {"status", kStatusNames[static_cast<Size>(metrics.status)]}});
  for (const Measure& measure : kMeasures) json[measure.name] = or_null(metrics.*measure.of);
  return json;
}

}  // namespace mlp
