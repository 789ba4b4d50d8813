// Inspection, diagnosis, comparison, grading and export, over experiments that take each of their paths.
#include <catch2/catch_test_macros.hpp>
#include <numeric>

#include "analysis/comparison/factors.hpp"
#include "analysis/diagnosis/diagnose.hpp"
#include "analysis/inspection/curve.hpp"
#include "analysis/inspection/hidden_space.hpp"
#include "analysis/inspection/outcomes.hpp"
#include "analysis/inspection/walkthrough.hpp"
#include "analysis/trend.hpp"
#include "api/as_json.hpp"
#include "api/challenge.hpp"
#include "api/comparison.hpp"
#include "api/export/model.hpp"
#include "api/run.hpp"
#include "api/trials.hpp"
#include "support.hpp"

using namespace mlp;

namespace {

/// Calls check(run) after three epochs of each activation, with the data and the depth changing from one to the next.
void for_varied_runs(const std::function<void(mlp::Run&)>& check) {
  Json sets = list_of(generators(), [](const Generator& set) { return Json{{"kind", set.name}, {"count", 90}}; });
  sets.push_back(Json::parse(R"({"kind": "table", "inputs": [[1, 5, 2], [2, 5, 0], [3, 5, 1], [4, 5, 9], [5, 5, 3]],
                                 "targets": [0, 1, 2, 0, 1], "task": "classification", "testFraction": 0.2})"));
  for (Size index = 0; index < activations().size(); ++index) {
    Json layers = Json::array();
    for (Size depth = 0; depth <= index % 2; ++depth)
      layers.push_back({{"activation", activations()[index].name}, {"units", 1 + (index + depth) % 5}});
    const Json experiment{{"data", sets[index % sets.size()]}, {"layers", layers}, {"l2", 0.01 * double(index % 3)}};
    INFO(experiment.dump());
    mlp::Run run(experiment_of(experiment));
    run.timeline.remember(run.trainer);
    run.trainer.train(3);
    check(run);
  }
}

bool near(double a, double b) { return std::abs(a - b) <= 1e-4 * std::max(1.0, std::abs(b)); }
double total(const auto& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

std::vector<Finding> findings_after(Epoch epochs, std::string_view experiment) {
  mlp::Run run(parse(experiment));
  run.trainer.train(epochs);
  return diagnose(run);
}

}  // namespace

TEST_CASE("a picture, a unit and a trace show the same network") {
  for_varied_runs([](mlp::Run& run) {
    const Picture picture = draw_picture(run, {.side = {9}, .tile_side = {9}});
    const Json first = 0;
    const UnitView unit = inspect_unit(run, {.layer = {Field(first)}, .unit = {Field(first)}, .side = {9}});
    REQUIRE(picture.columns.size() == run.trainer.network().layers().size() + 1);
    REQUIRE(unit.output.size() == picture.surface.values.size());
    CHECK(std::equal(unit.output.begin(), unit.output.end(), picture.columns[1].tiles.begin()));
    CHECK(unit.pieces[0].w[0] == picture.columns[1].units[0].w[0][0]);
    CHECK(total(unit.inputs.histogram.counts) == double(run.trainer.dataset().train().count()));

    const Table cells = run.plane().cells(9);
    const Json first_cell = pack_list({cells.data(), cells.shape(1)});
    CHECK(near(trace(run, {Field(first_cell)}).layers[0].values[0], unit.output[0]));
  });
}

TEST_CASE("outcomes agree with the metrics, and the hidden space has every point at every stage") {
  for_varied_runs([](mlp::Run& run) {
    const Json train = "train";
    const Outcomes outcomes = describe_outcomes(run, {{Field(train)}});
    const Metrics metrics = run.trainer.metrics();
    if (outcomes.confusion) {
      double right = 0;
      for (Size label = 0; label < outcomes.confusion->shape(0); ++label) right += (*outcomes.confusion)(label, label);
      CHECK(near(right / double(outcomes.count), metrics.train_accuracy.value_or(-1)));
    } else {
      const double error = outcomes.regression.value_or(RegressionOutcomes{}).root_mean_square;
      CHECK(near(error * error, metrics.train_loss.value_or(-1)));
    }

    const HiddenSpace space = hidden_space(run, {});
    const Size nodes = run.plane().cells(space.mesh_side).shape(0);
    for (const SpaceStage& stage : space.stages) {
      CHECK((stage.x.size() == outcomes.count + nodes && stage.y.size() == stage.x.size()));
      CHECK((stage.explained > 0 && stage.explained <= 1));
    }
    const std::vector<LayerMoment> moments = api::layers(run);
    CHECK((moments.size() == 2 && moments[0].epoch == 0 && moments[1].epoch == 3));
  });
}

TEST_CASE("a constant column is not chosen as an axis") {
  Json data{{"kind", "table"}, {"task", "classification"}};
  for (int row = 0; row < 70; ++row) {
    data["inputs"].push_back({0.1, std::sin(row) + row % 2, std::cos(3 * row) + row % 2});
    data["targets"].push_back(row % 2);
  }
  mlp::Run run(experiment_of({{"data", data}}));
  CHECK((run.plane().axis(0).column == 1 && run.plane().axis(1).column == 2));
}

TEST_CASE("the terms of an explained step give its gradient and its new weight") {
  for_varied_runs([](mlp::Run& run) {
    for (Size layer = 0; layer < run.trainer.network().layers().size(); ++layer) {
      const Json address{{"layer", layer}, {"unit", 0}, {"input", 0}};
      const WeightStep step = explain_step(run, {.weight = {Field(address)}}).weight.value_or(WeightStep{});
      REQUIRE(step.factors.size() >= 2);
      double product = 1;
      for (const GradientFactor& factor : step.factors) product *= factor.value;
      CHECK(near(product, step.gradient));
      CHECK(near(step.before - step.learning_rate * step.direction, step.after));
    }
  });
}

TEST_CASE("an exported model has every parameter and every row") {
  for_varied_runs([](mlp::Run& run) {
    const Json saved = to_json(run.trainer.save());
    const ModelWithRows described = describe_model_with_rows({Field(saved)});
    Size parameters = 0;
    for (const ModelLayer& layer : described.model.layers)
      parameters += layer.w.size() + (layer.b ? layer.b->size() : 0) + layer.learned.size() * layer.units;
    CHECK(double(parameters) == run.trainer.experiment().parameters());
    CHECK(described.train_rows.shape(0) + described.test_rows.shape(0) == run.trainer.experiment().data.count);
  });

  const Json timestamps = to_json(Trainer(parse(R"({"data": {"kind": "table", "task": "regression", "testFraction": 0,
      "inputs": [[1700000000.5], [1700000003.25], [1700000009.5]], "targets": [1, 2, 4], "standardize": true}})"))
                                      .save());
  const Precision precision = describe_model_with_precision({Field(timestamps)}).precision;
  CHECK((precision.input == FloatType::float64 && precision.output == FloatType::float32));
}

TEST_CASE("each activation has a curve, and ReLU's slope jumps at zero") {
  for (const Activation& activation : activations()) {
    const Json layer{{"activation", activation.name}};
    const Curve curve = draw_curve({.layer = {Field(layer)}, .points = {21}});
    CHECK((curve.x.front() == -4 && curve.x.back() == 4 && curve.slope.size() == 21));
    CHECK(curve.field.has_value() == (activation.name == "rbf"));
    if (activation.name != "relu") continue;
    REQUIRE(curve.jumps.slope.size() == 1);
    const Jump jump = curve.jumps.slope[0];
    CHECK((jump.x == 0 && jump.before == 0 && jump.after == 1));
  }
}

TEST_CASE("diagnosis names a planted fault first, and its remedies are valid") {
  using enum FindingKind;
  const std::vector<std::pair<FindingKind, const char*>> faults{
      {diverged, R"({"layers": [{"activation": "identity"}], "output": {"activation": "identity"},
                     "optimizer": {"kind": "sgd", "learningRate": 10}})"},
      {penalty, R"({"l2": 3})"},
      {symmetric, R"({"init": {"kind": "zeros"}})"},
      {linear, R"({"layers": [{"activation": "identity"}]})"},
      {dead_units, R"({"layers": [{"activation": "relu"}], "init": {"bias": -100}})"},
      {vanishing_gradient, R"({"layers": [{"activation": "step", "units": 2}]})"},
      {too_small, R"({"layers": [{"activation": "tanh", "units": 1}]})"},
  };
  for (const auto& [kind, fault] : faults) {
    INFO(fault);
    Json experiment = Json::parse(fault);
    experiment["data"] = {{"kind", "circle"}, {"count", 100}};
    const std::vector<Finding> findings = findings_after(200, experiment.dump());
    REQUIRE(!findings.empty());
    CHECK(findings[0].kind == kind);
    REQUIRE(!findings[0].remedies.empty());
    for (const Remedy& remedy : findings[0].remedies) {
      Json changed = experiment;
      changed.update(remedy.change);
      CHECK(to_json(experiment_of(changed)) != to_json(experiment_of(experiment)));
    }
  }
}

TEST_CASE("trials name the cause whose remedy works, however they are cut into slices") {
  const auto findings_by = [](Work slice) {
    mlp::Run run(parse(R"({"data": {"kind": "circle", "count": 60}, "layers": [], "l2": 1e-6})"));
    run.trainer.train(60);
    const Json request{
        {"inquiry", api::as_json(inquire(run, read_request<InquiryRequest>(Field(Json{{"epochs", 60}}))))}};
    const auto trials = api::create_trials(read_request<api::TrialsRequest>(Field(request)));
    while (!trials->advance(slice)) CHECK(trials->progress() <= 1);
    return trials->findings();
  };
  const std::vector<Finding> findings = findings_by(kAllWork);
  REQUIRE(!findings.empty());
  CHECK(findings[0].kind == FindingKind::linear);
  CHECK(api::as_json(findings) == api::as_json(findings_by(1'000'000)));
}

TEST_CASE("a healthy run converges, with no findings") {
  mlp::Run run(parse(R"({"data": {"kind": "circle", "count": 500}, "goal": {"trainAccuracy": 1}})"));
  CHECK(describe_trend(run).state == TrendState::ready);
  run.trainer.train(500);
  CHECK((describe_trend(run).state == TrendState::converged && describe_trend(run).good_fit));
  CHECK(diagnose(run).empty());
}

TEST_CASE("a comparison finds that XOR needs a hidden layer") {
  const Json base = Json::parse(R"({"data": {"kind": "xor", "count": 40, "testFraction": 0}, "layers": [{"units": 8}],
                                    "optimizer": {"learningRate": 0.03}, "goal": {"trainAccuracy": 0.95}})");
  const Json factors = Json::parse(R"([{"name": "depth", "levels": [0, "1 layer"]}])");
  const Variation variation = vary({{Field(base)}, {Field(factors)}});
  const Json spec{{"base", base}, {"variants", api::as_json(variation.variants)}, {"seeds", 8}, {"epochs", 100}};
  const auto comparison = api::create_comparison({Field(spec)});
  CHECK(api::summary(*comparison, {}).finished == 0);
  for (Size run = 0; run < comparison->plan.runs(); ++run) {
    const Json number = run;
    api::begin_run(*comparison, {Field(number)});
    REQUIRE(api::advance_run(*comparison, 1e12));
    const Json record = api::as_json(api::record_run(*comparison, {}));
    api::add_run(*comparison, read_request<api::FinishedRun>(Field(record)));
  }
  const ComparisonResult result = api::summary(*comparison, {});
  CHECK(result.verdict.best == "1 layer");
  CHECK((result.finished == 16 && result.variants[0].converged.share == 0 && result.variants[1].converged.share == 1));
}

TEST_CASE("grading passes an answer that meets the goal, and does not train one that breaks a rule") {
  const Json spec = Json::parse(R"({"experiment": {"data": {"kind": "gauss", "count": 40}, "layers": [{"units": 3}]},
      "allow": ["units", "loss"], "atMost": {"hiddenUnits": 4}, "goal": {"trainLoss": 0.2}, "epochs": 200})");
  const Challenge challenge = read_challenge(Field(spec));
  Json answer = spec["experiment"];
  for (const char* loss : {"cross_entropy", "mse"}) {
    answer["loss"] = loss;
    CHECK(!grade(challenge, Field(answer), {}).done);
    const Grade graded = grade(challenge, Field(answer), std::array{run_answer(challenge, Field(answer), 0)}).grade;
    CHECK((graded.passed && graded.score == 1 && graded.runs[0].met));
  }
  answer["layers"][0]["units"] = 5;
  answer["batchSize"] = 3;
  const auto [done, graded] = grade(challenge, Field(answer), {});
  REQUIRE(graded.conditions.size() == 3);
  CHECK((done && graded.conditions[0].met == false && graded.conditions[1].result == "has 5"));
  CHECK((!graded.passed && !graded.conditions[2].met.has_value()));
}

TEST_CASE("a struct's members become keys, and a request takes no others") {
  CHECK(api::as_json(GradedRun{.seed = 2, .met = true, .metrics = {{.epoch = 3, .train_loss = 0.5}}}) ==
        Json::parse(R"({"seed": 2, "met": true, "epoch": 3, "status": "training", "trainLoss": 0.5, "testLoss": null,
                        "trainAccuracy": null, "testAccuracy": null, "validationLoss": null, "validationAccuracy": null})"));
  CHECK(api::as_json(Finding{.kind = FindingKind::dead_units, .layer = 1}) ==
        Json::parse(R"({"kind": "dead_units", "title": "", "layer": 1, "message": "", "remedies": []})"));

  const Json given{{"tileSide", 5}}, misspelled{{"tile_side", 5}}, too_large{{"tileSide", 129}};
  const auto request = read_request<PictureRequest>(Field(given));
  CHECK((request.tile_side == 5 && request.side == 100));
  CHECK_THROWS_AS(read_request<PictureRequest>(Field(misspelled)), Refusal);
  CHECK_THROWS_AS(read_request<PictureRequest>(Field(too_large)), Refusal);
}
