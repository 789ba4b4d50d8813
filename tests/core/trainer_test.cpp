#include "training/trainer.hpp"

#include <sanitizer/allocator_interface.h>

#include <catch2/catch_test_macros.hpp>

#include "api/as_json.hpp"
#include "support.hpp"

using namespace mlp;

namespace {

Size allocations = 0;

bool has_denormal(const Buffer& values) {
  return std::ranges::any_of(values.storage(), [](float value) { return std::fpclassify(value) == FP_SUBNORMAL; });
}

}  // namespace

TEST_CASE("yielding anywhere, even inside an epoch or a measurement, changes no bit") {
  for (
      const char* json : {
          R"({"data": {"count": 300}, "batchSize": 7})",
          R"({"data": {"count": 400, "kind": "blobs"}, "batchSize": 150, "goal": {"testLoss": 1e-9}})",
          R"({"data": {"kind": "xor_table"}, "goal": {"trainLoss": 1e-9}, "l1": 0.001, "l2": 0.001})",
          R"({"data": {"kind": "plane", "count": 200}, "optimizer": {"kind": "sgd", "learningRate": 3}})",
          R"({"data": {"count": 200}, "changes": [{"epoch": 3, "change": {"batchSize": 1, "optimizer": {"kind": "sgd"}}}]})",
      }) {
    CAPTURE(json);
    Trainer whole(parse(json));
    whole.train(30);
    Trainer sliced(parse(json));
    for (int slice = 0; !sliced.advance(30, 1); ++slice) {
      if (slice % 5 == 0) sliced.measure(1);
      if (slice % 23 == 0) sliced.metrics();
    }
    CHECK(sliced.parameters() == whole.parameters());
    CHECK(api::as_json(sliced.metrics()) == api::as_json(whole.metrics()));
    CHECK(sliced.history().points().size() == whole.history().points().size());
  }
}

TEST_CASE("inside an epoch, a trainer reports the last whole one, and a change waits for the next") {
  Trainer trainer(parse("{}"));
  trainer.train(2);
  const Json before = api::as_json(trainer.metrics());
  REQUIRE_FALSE(trainer.advance(3, 1));
  CHECK(api::as_json(trainer.metrics()) == before);

  trainer.update({.l2 = 0.1});
  trainer.advance(6);
  CHECK(trainer.experiment().changes.at(0).epoch == 3);
  Trainer replay(trainer.experiment());
  replay.train(6);
  CHECK(replay.parameters() == trainer.parameters());
}

TEST_CASE("after its first epoch, training allocates nothing") {
  static const int installed = __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void* /*pointer*/, std::size_t /*size*/) { ++allocations; },
      [](const volatile void* /*pointer*/) {});
  REQUIRE(installed != 0);
  for (const Activation& activation : activations()) {
    CAPTURE(activation.name);
    Trainer trainer(experiment_of({{"layers", Json::array({{{"activation", activation.name}}})},
                                   {"data", {{"count", 100}}},
                                   {"batchSize", 7},
                                   {"l1", 1e-4},
                                   {"l2", 1e-4},
                                   {"goal", {{"trainLoss", 0}, {"testLoss", 0}}}}));
    trainer.train(1);
    const Size before = allocations;
    trainer.train(10);
    const Size after = allocations;
    CHECK(after == before);
    CHECK(trainer.epoch() == 11);
  }
}

TEST_CASE("no denormal number builds up behind dead units") {
  for (const Optimizer& optimizer : optimizers()) {
    CAPTURE(optimizer.name);
    const Experiment experiment = experiment_of({{"data", {{"kind", "xor_table"}}},
                                                 {"layers", Json::array({{{"activation", "relu"}}})},
                                                 {"init", {{"bias", -50}}},
                                                 {"optimizer", {{"kind", optimizer.name}, {"learningRate", 0.1}}},
                                                 {"l2", 1}});
    const Dataset dataset = experiment.dataset();
    const Network network(experiment.layers);
    Descent descent(network, dataset, experiment);
    descent.set_parameters(network.pack(draw_weights(experiment.layers, experiment.init, 1)));
    bool found = false;
    for (Epoch epoch = 0; epoch < 3000; ++epoch) {
      Work work = kAllWork;
      descent.run_epoch(epoch, work);
      const Descent::State& state = descent.state();
      found = found || has_denormal(state.parameters) || has_denormal(state.moments.first) ||
              has_denormal(state.moments.second);
    }
    CHECK_FALSE(found);
  }
}

TEST_CASE("both layouts give the same forward pass, to the bit") {
  for (const Activation& activation : activations()) {
    CAPTURE(activation.name);
    const Json layer = {{"units", 7}, {"activation", activation.name}};
    Trainer trainer(experiment_of({{"data", {{"kind", "blobs"}}}, {"layers", Json::array({layer, layer})}}));
    trainer.train(1);
    const auto outputs = [&](Lanes lanes) {
      Pass pass(trainer.network(), trainer.parameters().data(), nullptr, 5, lanes, Mode::scoring);
      pass.load(trainer.dataset().train().rows, Size{0});
      pass.forward();
      std::vector<float> values(15);
      for (Size cell = 0; cell < values.size(); ++cell)
        values[cell] = pass.output().value[pass.output().grid.at(cell % 3, cell / 3)];
      return values;
    };
    CHECK(outputs(Lanes::rows) == outputs(Lanes::units));
  }
}

TEST_CASE("the history stays bounded and evenly spaced") {
  History history(3);
  while (history.next_epoch() < 1'000'000) history.record({.epoch = history.next_epoch()});
  const auto& points = history.points();
  CHECK(points.size() < History::kCapacity);
  CHECK(points.size() >= History::kCapacity / 2);
  CHECK(points.back().epoch == points.front().epoch * static_cast<Epoch>(points.size()));
}
