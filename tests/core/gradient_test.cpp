#include <catch2/catch_test_macros.hpp>

#include "data/dataset.hpp"
#include "support.hpp"
#include "training/score.hpp"

using namespace mlp;

namespace {

constexpr Size kRows = 7;

/// Compares backpropagation with central differences of the loss, for every parameter.
void check_gradient(Json json, Lanes lanes) {
  json["data"].update({{"count", kRows}, {"testFraction", 0}, {"standardize", true}});
  json["init"] = {{"kind", "uniform"}, {"scale", 0.8}, {"bias", "random"}};
  const Experiment experiment = experiment_of(json);
  const Dataset dataset = experiment.dataset();
  const Network network(experiment.layers);
  Weights weights = draw_weights(experiment.layers, experiment.init, 3);
  Random random(1, Stream::weights);
  for (LayerWeights& layer : weights) {
    for (auto& [name, table] : layer) {
      if (name == "w" || name == "b") continue;
      for (double& value : table.storage()) value += random.within(0.3);
    }
  }
  Buffer parameters = network.pack(weights);
  Buffer gradient = zeros(network.size());

  Pass pass(network, parameters.data(), gradient.data(), kRows, lanes, Mode::training);
  pass.load(dataset.train().rows, Size{0});
  pass.forward();
  const WeightedLoss loss = experiment.loss_on(dataset);
  loss.differentiate(pass, kRows);
  pass.backward();

  // Repacking keeps the real parameters, so whatever it drops was padding.
  REQUIRE(network.pack(network.unpack(gradient)) == gradient);

  // The same masks and the batch's own statistics give the loss that training descends.
  Pass again(network, parameters.data(), nullptr, kRows, Lanes::rows, Mode::training);
  again.load(dataset.train().rows, Size{0});
  const auto difference = [&](Size at, float step) {
    const float original = parameters[at];
    const auto loss_at = [&](float value) {
      parameters[at] = value;
      again.forward();
      return loss.total(again) / kRows;
    };
    const double rise = loss_at(original + step) - loss_at(original - step);
    parameters[at] = original;
    return rise / (2.0 * step);
  };
  const Buffer is_real = network.pack(network.unpack(Buffer(Buffer::shape_type{network.size()}, 1.0F)));
  for (Size at = 0; at < network.size(); ++at) {
    if (is_real[at] == 0) continue;
    // A long step may straddle a kink, and a short one drowns in float32's rounding: one of them must agree.
    double error = kUnbounded;
    for (const float step : {1e-2F, 1e-3F, 1e-4F})
      error = std::min(error, std::abs(difference(at, step) - gradient[at]));
    CAPTURE(at, gradient[at]);
    CHECK(error < 2e-4 + 2e-3 * std::abs(gradient[at]));
  }
}

void check_in_both_layouts(const Json& json) {
  CAPTURE(json.dump());
  for (const Lanes lanes : {Lanes::rows, Lanes::units}) {
    CAPTURE(lanes == Lanes::rows);
    check_gradient(json, lanes);
  }
}

}  // namespace

TEST_CASE("every activation's gradient agrees with central differences") {
  for (const Activation& activation : activations()) {
    Json layer = {{"units", 5}, {"activation", activation.name}};
    const auto around = [&] { return Json::array({{{"units", 3}, {"activation", "tanh"}}, layer}); };
    check_in_both_layouts({{"data", {{"kind", "moons"}}}, {"layers", around()}});
    // First in the network, it has no error to pass on; second, it follows its own padding.
    check_in_both_layouts({{"data", {{"kind", "bumps"}}}, {"layers", Json::array({layer, layer})}});

    if (const auto& option = activation.option) layer[option->name] = option->fallback + 3 * option->slider.step;
    layer["bias"] = false;
    check_in_both_layouts({{"data", {{"kind", "blobs"}}}, {"layers", around()}});
  }
}

TEST_CASE("every loss's gradient agrees with central differences, on every output that it allows") {
  for (const Loss& loss : losses()) {
    for (const std::string_view output : kOutputActivations) {
      if (loss.needs_probabilities && output != "sigmoid" && output != "softmax") continue;
      for (const char* kind : {"moons", "blobs"}) {
        Json json = {{"data", {{"kind", kind}}}, {"output", {{"activation", output}}}, {"loss", loss.name}};
        check_in_both_layouts(json);
        json["layers"] = Json::array();
        json["classWeights"] = "balanced";
        check_in_both_layouts(json);
      }
    }
  }
}

TEST_CASE("the gradient through norms, dropout and skips agrees with central differences") {
  for (const char* norm : {"none", "batch", "layer"}) {
    for (const char* activation : {"silu", "gelu_learned", "softmax", "maxout"}) {
      const Json layer = {{"units", 5}, {"activation", activation}, {"norm", norm}, {"dropout", 0.3}};
      Json skipping = layer;
      skipping["residual"] = true;
      const Json first = {{"units", 2}, {"residual", true}};
      check_in_both_layouts({{"data", {{"kind", "moons"}}}, {"layers", Json::array({first, layer, skipping})}});
    }
  }
}
