#include "analysis/inspection/landscape.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/landscape_path.hpp"

namespace mlp {
namespace {

/// A few seconds, and a few hundredths of one.
constexpr double kUsualWork = 5e10, kWorkOfSlice = 4e8;
constexpr double kSmallestSide = 12, kUsualSide = 64;
constexpr Size kLargestSide = 256;
/// The grid is made coarser before fewer rows than this are scored.
constexpr double kEnoughRows = 256;
constexpr std::array<std::string_view, 3> kRacers{"sgd", "momentum", "adam"};
/// Each racer's step is a loss, and a gradient that costs three forward passes.
constexpr double kPassesPerStep = 4 * kRacers.size();
constexpr double kFewestSteps = 3, kUsualSteps = 100;
constexpr Size kMostSteps = 1000;

/// The plane of two parameters, and the network's place on it.
ParameterPlane plane_of_parameters(const Field& axes, Trainer& trainer, std::array<double, 2>& here) {
  if (!axes.present() || !axes.json().is_array()) axes.expected("two parameters, or \"path\"");
  if (axes.length() != 2) axes.refuse({"expected two parameters, got ", axes.length()});
  ParameterPlane plane{trainer.parameters()};
  for (Size axis = 0; axis < 2; ++axis) {
    const Field item = axes.place(axis);
    const auto [parameter, at] = find_parameter(trainer.network(), read_request<ParameterChoice>(item));
    if (parameter->role == Parameter::Role::statistic) item.refuse({"a running average is measured, and not learned"});
    if (axis == 1 && plane.directions[0][at] != 0) item.refuse({"the two axes are the same parameter"});
    here[axis] = std::exchange(plane.origin[at], 0.0F);
    plane.directions[axis] = zeros(plane.origin.size());
    plane.directions[axis][at] = 1;
  }
  return plane;
}

/// `side` evenly spaced values over the range that was asked for, or else from `low` to `high`.
std::vector<double> grid_line(const Field& range, double low, double high, Size side) {
  if (range.present()) {
    const std::vector<double> ends = range.numbers();
    if (ends.size() != 2 || ends[0] >= ends[1]) range.refuse({"expected two numbers, the lower one first"});
    low = ends[0];
    high = ends[1];
  }
  std::vector<double> values(side);
  for (Size at = 0; at < side; ++at)
    values[at] = low + (high - low) * static_cast<double>(at) / static_cast<double>(side - 1);
  return values;
}

bool has_flown_off(const LandscapePath& path) {
  constexpr double kFlight = 1e6;
  return std::hypot(path.x.back() - path.x.front(), path.y.back() - path.y.front()) > kFlight;
}

/// Two parameters get a square around zero, which grows in steps so that it seldom moves. The path's plane gets a
/// margin around the path.
void lay_grid(Landscape& land, const LandscapeRequest& request, Size side) {
  const auto [left, right] = std::ranges::minmax(land.path.x);
  const auto [bottom, top] = std::ranges::minmax(land.path.y);
  double reach = 1.5;
  // A map that held all of a flight would show nothing of the ground that the run left.
  const double farthest = has_flown_off(land.path)
                              ? 3 * std::max({1.0, std::abs(land.path.x[0]), std::abs(land.path.y[0])})
                              : std::max({-left, right, -bottom, top});
  while (reach < 1.1 * farthest) reach *= 1.5;
  double x = 0, y = 0;
  if (request.axes.is("path")) {
    x = (left + right) / 2;
    y = (bottom + top) / 2;
    reach = std::max(right - left, top - bottom);
  }
  land.x = grid_line(request.x, x - reach, x + reach, side);
  land.y = grid_line(request.y, y - reach, y + reach, side);
}

/// Full-batch descent on the slice, by the update that training uses.
Racer race(const Optimizer& optimizer, LossSlice& slice, const LandscapePoint& start, float rate, Size steps) {
  Racer racer{optimizer.name, optimizer.label};
  Buffer place = zeros(kParameterBlock), gradient = zeros(kParameterBlock);
  Moments moments = optimizer.start(kParameterBlock);
  place[0] = static_cast<float>(start.x);
  place[1] = static_cast<float>(start.y);
  for (Size step = 0; step <= steps; ++step) {
    const double x = place[0], y = place[1], loss = slice.loss_at(x, y);
    if (!std::isfinite(x + y + loss)) break;
    racer.x.push_back(x);
    racer.y.push_back(y);
    racer.loss.push_back(loss);
    const auto [across, up] = slice.slope_at(x, y);
    gradient[0] = static_cast<float>(across);
    gradient[1] = static_cast<float>(up);
    optimizer.update(place, gradient, moments, rate, {});
  }
  return racer;
}

}  // namespace

Landscape draw_landscape(Run& run, const LandscapeRequest& request) {
  Trainer& trainer = run.trainer;
  const Network& network = trainer.network();
  const bool is_path = request.axes.is("path");
  const double work = request.work.number(kUsualWork, 1);
  const double work_now = request.from.present() ? std::min(work, kWorkOfSlice) : work;
  const auto contest = read_request<RaceRequest>(request.race);
  const double rate = contest.learning_rate.number(0.1, 0);
  if (is_path && request.race.present()) request.race.refuse({"a race needs two parameters as its axes"});

  std::array<double, 2> here{};
  ParameterPlane plane =
      is_path ? ParameterPlane{trainer.parameters()} : plane_of_parameters(request.axes, trainer, here);
  const Trail trail = trace_trail(run, work_now / 2, std::span(plane.directions).first(is_path ? 0 : 2));
  if (is_path) plane.directions = principal_directions(trail, trainer);

  Landscape land{.epoch = trainer.epoch(),
                 .count = trainer.dataset().train().count(),
                 .path = {trail.epochs, trail.along[0], trail.along[1]}};
  double in_plane = 0, in_all = 0;
  for (const Buffer& offset : trail.offsets) {
    const double across = dot(offset, plane.directions[0]), up = dot(offset, plane.directions[1]);
    if (is_path) {
      land.path.x.push_back(across);
      land.path.y.push_back(up);
    }
    in_plane += across * across + up * up;
    in_all += dot(offset, offset);
  }
  if (is_path && in_all == 0) request.axes.refuse({"the run has no path yet, because its weights have not moved"});
  land.share = in_all > 0 ? std::min(1.0, in_plane / in_all) : 1;

  // Most of a picture's pixels are blank, and are skipped.
  const double row_work = static_cast<double>(work_per_row(network)) /
                          (skips_blank_pixels(network, trainer.dataset().train().rows) ? 4 : 1);
  const auto count = static_cast<double>(land.count);
  const double affordable = std::sqrt(work / row_work / std::min(count, kEnoughRows));
  const Size side =
      request.side.count(static_cast<Size>(std::clamp(affordable, kSmallestSide, kUsualSide)), 2, kLargestSide);
  const double usual_steps = std::clamp(work / row_work / kBlockRows / kPassesPerStep, kFewestSteps, kUsualSteps);
  const Size steps = request.race.present() ? contest.steps.count(static_cast<Size>(usual_steps), 1, kMostSteps) : 0;
  const double passes = static_cast<double>(side * side) + kPassesPerStep * static_cast<double>(steps);
  land.rows = static_cast<Size>(std::min(count, std::max<double>(kBlockRows, work / row_work / passes)));
  lay_grid(land, request, side);

  LossSlice slice(trainer, plane, land.rows);
  const auto [across, up] = slice.slope_at(here[0], here[1]);
  land.here = {here[0], here[1], slice.loss_at(here[0], here[1]), {across, up}};
  for (Size line = request.from.count(0, 0, side - 1); line < side; ++line) {
    for (const double x : land.x) land.loss.push_back(static_cast<float>(slice.loss_at(x, land.y[line])));
    if (line + 1 == side && is_path && !has_flown_off(land.path) && !network.needs_whole_batch())
      land.downhill = slice.gain_downhill();
    const double spent = static_cast<double>(land.loss.size()) * static_cast<double>(land.rows) * row_work;
    if (request.from.present() && spent >= work_now) break;
  }
  for (const std::string_view name : kRacers) {
    if (steps > 0)
      land.race.push_back(race(named(optimizers(), name), slice, land.here, static_cast<float>(rate), steps));
  }
  land.steps = steps;
  land.learning_rate = rate;
  return land;
}

}  // namespace mlp
