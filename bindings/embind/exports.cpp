#include <malloc.h>

#include "analysis/comparison/factors.hpp"
#include "analysis/inspection/curve.hpp"
#include "api/comparison.hpp"
#include "api/functions.hpp"
#include "api/run.hpp"
#include "call.hpp"

namespace mlp::bindings {
namespace {

double heap_in_use() { return static_cast<double>(mallinfo().uordblks); }

}  // namespace

EMSCRIPTEN_BINDINGS(mlp) {
  using api::Comparison;
  using api::Run;
  using emscripten::function;

  function("catalog", call<api::catalog>);
  function("complete", call<api::complete>);
  function("revise", call<api::revise>);
  function("preview", call<api::preview>);
  function("curve", call<draw_curve>);
  function("suggestGoal", call<api::suggest_goal>);
  function("controls", call<api::controls>);
  function("hold", call<api::hold>);
  function("handOut", call<api::hand_out>);
  function("vary", call<vary>);
  function("heapInUse", heap_in_use);

  function("createRun", create<Run>);
  emscripten::class_<Run>("Run")
      .function("target", method<Run, &Run::target>)
      .function("advance", &Run::advance)
      .function("measure", &Run::measure)
      .function("epoch", &Run::epoch)
      .function("nextWholeEpoch", &Run::next_whole_epoch)
      .function("metrics", method<Run, &Run::metrics>)
      .function("history", method<Run, &Run::history>)
      .function("trend", method<Run, &Run::trend>)
      .function("predict", method<Run, &Run::predict>)
      .function("update", method<Run, &Run::update>)
      .function("save", method<Run, &Run::save>)
      .function("experiment", method<Run, &Run::experiment>)
      .function("settings", method<Run, &Run::settings>)
      .function("plane", method<Run, &Run::plane>)
      .function("picture", method<Run, &Run::picture>)
      .function("outcomes", method<Run, &Run::outcomes>)
      .function("diagnose", method<Run, &Run::diagnose>)
      .function("unit", method<Run, &Run::unit>)
      .function("edit", method<Run, &Run::edit>)
      .function("trace", method<Run, &Run::trace>)
      .function("explainStep", method<Run, &Run::explain_step>)
      .function("hiddenSpace", method<Run, &Run::hidden_space>)
      .function("layers", method<Run, &Run::layers>)
      .function("remember", method<Run, &Run::remember>)
      .function("approach", method<Run, &Run::approach>)
      .function("branch", method<Run, &Run::branch>);

  function("createComparison", create<Comparison>);
  emscripten::class_<Comparison>("Comparison")
      .function("runs", &Comparison::runs)
      .function("advance", &Comparison::advance)
      .function("record", method<Comparison, &Comparison::record>)
      .function("add", method<Comparison, &Comparison::add>)
      .function("summary", method<Comparison, &Comparison::summary>)
      .function("experiment", method<Comparison, &Comparison::experiment>);
}

}  // namespace mlp::bindings
