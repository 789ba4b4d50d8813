#include "api/run.hpp"

#include <algorithm>

#include "analysis/diagnosis/diagnose.hpp"
#include "analysis/inspection/hidden_space.hpp"
#include "analysis/inspection/outcomes.hpp"
#include "analysis/inspection/picture.hpp"
#include "analysis/inspection/unit.hpp"
#include "analysis/inspection/walkthrough.hpp"
#include "analysis/trend.hpp"

namespace mlp::api {

Json Run::target(const Field& epochs) {
  return std::min(trainer_.epoch() + epochs.renamed("epochs").whole({}, 0), limits::kWhole);
}

Json Run::history(const Field& request) {
  trainer_.advance(trainer_.epoch());
  const auto& points = trainer_.history().points();
  const auto first = std::ranges::upper_bound(points, request["after"].whole(0, 0), {}, &Metrics::epoch);
  return list_of(std::span(first, points.end()), [](const Metrics& point) { return to_json(point); });
}

Json Run::trend(const Field& /*unused*/) { return describe_trend(trainer_, yardstick()); }

Json Run::update(const Field& change) {
  trainer_.update(read_change(change, trainer_.experiment()));
  timeline_.forget_from(trainer_.epoch());
  return {};
}

Json Run::plane(const Field& request) {
  request.allow_only({"columns"});
  plane_ = Plane(trainer_.experiment(), trainer_.dataset(), request["columns"]);
  return plane_->describe();
}

Json Run::picture(const Field& request) { return draw_picture(trainer_, current_plane(), request); }

Json Run::outcomes(const Field& request) { return describe_outcomes(trainer_, request); }

Json Run::diagnose(const Field& /*unused*/) { return mlp::diagnose(trainer_, yardstick()); }

Json Run::unit(const Field& request) { return inspect_unit(trainer_, current_plane(), request); }

Json Run::edit(const Field& request) { return update(Field(edit_parameter(trainer_, request))); }

Json Run::trace(const Field& row) { return mlp::trace(trainer_, row.renamed("row")); }

Json Run::explain_step(const Field& request) { return mlp::explain_step(trainer_, request); }

Json Run::hidden_space(const Field& request) { return mlp::hidden_space(trainer_, current_plane(), request); }

Json Run::remember(const Field& /*unused*/) {
  timeline_.remember(trainer_);
  return {};
}

Json Run::approach(const Field& epoch) {
  const Epoch wanted = epoch.renamed("epoch").whole({}, 0);
  timeline_.approach(trainer_, wanted);
  return wanted;
}

Json Run::branch(const Field& /*unused*/) {
  trainer_.drop_later_changes();
  timeline_.forget_from(trainer_.epoch() + 1);
  return {};
}

const Yardstick& Run::yardstick() {
  return yardstick_ ? *yardstick_ : yardstick_.emplace(trainer_.experiment(), trainer_.dataset());
}

const Plane& Run::current_plane() {
  return plane_ ? *plane_ : plane_.emplace(trainer_.experiment(), trainer_.dataset(), Field());
}

}  // namespace mlp::api
