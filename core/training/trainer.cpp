#include "training/trainer.hpp"

#include <algorithm>
#include <cmath>

namespace mlp {
namespace {

constexpr float kLargestFloat = std::numeric_limits<float>::max();

/// False if any value is NaN.
bool all_within(const Buffer& values, float limit) {
  Vec::batch_bool_type within(true);
  const float* data = values.data();
  for (Size at = 0, size = values.size(); at < size; at += kLanes)
    within = within & (xsimd::abs(load(data + at)) <= limit);
  return xsimd::all(within);
}

/// In place, because passes point into the buffers.
void overwrite(Buffer& to, const Buffer& from) { copy_vectors(from.data(), from.size(), to.data()); }

/// How many epochs lie between two points of the history. The number is odd, so that a loss that swings from one
/// epoch to the next shows both its sides.
Epoch history_spacing(const Experiment& experiment) {
  // Scoring a row costs at most half as much as training on it, so the history takes under 5% of the time.
  constexpr Size kRowsTrainedPerRowScored = 12;
  auto spacing = static_cast<Epoch>(kRowsTrainedPerRowScored * experiment.data.count / experiment.data.train_count());
  // A run that stops early is short, and its curve must still show the validation loss turning.
  constexpr Epoch kPointsWhileWaiting = 4;
  if (const auto& patience = experiment.settings.stop.patience)
    spacing = std::min(spacing, *patience / kPointsWhileWaiting);
  return spacing / 2 * 2 + 1;
}

}  // namespace

Trainer::Trainer(Experiment experiment)
    : experiment_(std::move(experiment)),
      dataset_(experiment_.dataset()),
      network_(experiment_.layers),
      descent_(network_, dataset_, experiment_),
      settings_(experiment_.settings),
      history_(history_spacing(experiment_)),
      committed_(zeros(network_.size())),
      safe_size_(network_.safe_parameter_size(dataset_.largest_value())),
      inference_(network_, committed_),
      scorer_(experiment_, dataset_) {
  restart();
}

Buffer Trainer::starting_parameters() const {
  if (experiment_.weights) return network_.pack(*experiment_.weights);
  return network_.pack(
      draw_weights(experiment_.layers, experiment_.init, static_cast<std::uint64_t>(experiment_.seed)));
}

void Trainer::restart() {
  restore({.descent = {.parameters = starting_parameters()},
           .settings = experiment_.settings,
           .history = History(history_spacing(experiment_))});
  commit_parameters();
}

Trainer::Snapshot Trainer::snapshot() {
  advance(epoch_);
  return {descent_.state(), settings_, history_, epoch_, status_, changes_made_, best_};
}

void Trainer::restore(const Snapshot& snapshot) {
  descent_.restore(snapshot.descent);
  descent_.configure(settings_ = snapshot.settings);
  overwrite(committed_, snapshot.descent.parameters);
  history_ = snapshot.history;
  next_check_ = epoch_ = snapshot.epoch;
  status_ = snapshot.status;
  changes_made_ = snapshot.changes_made;
  best_ = snapshot.best;
  may_overflow_ = has_new_epoch_ = false;
  scores_ = {};
}

std::unique_ptr<Descent> Trainer::fork() {
  auto copy = std::make_unique<Descent>(network_, dataset_, experiment_);
  const Buffer& current = parameters();
  copy->restore(descent_.state());
  copy->set_parameters(current);
  copy->configure(settings_);
  return copy;
}

std::optional<BestEpoch> Trainer::best() const {
  if (!best_) return {};
  return BestEpoch{best_->epoch, best_->loss, best_->epoch < epoch_ && best_->waiting_since == epoch_};
}

void Trainer::drop_later_changes() {
  advance(epoch_);
  experiment_.changes.resize(changes_made_);
}

bool Trainer::advance(Epoch until, Work work) {
  while (true) {
    if (epoch_ >= next_check_ && !between_epochs(work)) return false;
    if (status_ != Status::training || epoch_ >= until) return true;
    if (work <= 0 || !descent_.run_epoch(epoch_, work)) return false;
    ++epoch_;
    has_new_epoch_ = true;
    commit_parameters();
  }
}

/// Makes the parameters in training the ones that are reported, unless they are no longer finite.
void Trainer::commit_parameters() {
  const Descent::State& state = descent_.state();
  if (!all_within(state.parameters, safe_size_) || !all_within(state.moments.second, kLargestFloat)) [[unlikely]] {
    if (!all_within(state.parameters, kLargestFloat) || !all_within(state.moments.second, kLargestFloat)) {
      next_check_ = epoch_;
      diverge();
      return;
    }
    if (network_.may_overflow(state.parameters, dataset_.largest_value())) {
      next_check_ = epoch_;
      previous_ = committed_;
      may_overflow_ = true;
    }
  }
  overwrite(committed_, state.parameters);
  scores_ = {};
}

void Trainer::diverge() {
  status_ = Status::diverged;
  descent_.set_parameters(committed_);
  descent_.forget_moments();
  history_.skip_past(epoch_);
  has_new_epoch_ = false;
}

/// Records the epoch that was just trained, and tests the goal and the patience. It changes nothing until all that it
/// needs has been scored, so it can be called again if the work runs out.
bool Trainer::close_epoch(Work& work) {
  const Goal& goal = settings_.goal;
  const auto& patience = settings_.stop.patience;
  if (patience && !score(dataset_.validation(), scores_.validation, work)) return false;
  const double loss = scores_.validation.loss / static_cast<double>(std::max<Size>(scores_.validation.rows, 1));
  const bool has_improved = !best_ || loss < best_->loss;
  const bool gives_up = patience && best_ && !has_improved && epoch_ - best_->waiting_since >= *patience;
  // Going back replaces the metrics of this epoch, so the history keeps them.
  const bool is_recorded = epoch_ == history_.next_epoch() || gives_up;
  if (is_recorded && !score_all(work)) return false;
  if (goal.uses_train() && !score(dataset_.train(), scores_.train, work)) return false;
  if (goal.uses_test() && !score(dataset_.test(), scores_.test, work)) return false;

  const Metrics now = scored();
  has_new_epoch_ = false;
  if (is_recorded) history_.record(now);
  if (goal.met_by(now)) status_ = Status::converged;
  if (!patience) best_.reset();
  if (patience && has_improved) best_ = {epoch_, loss, epoch_, std::make_shared<Buffer>(committed_)};
  if (gives_up && best_ && status_ == Status::training) go_back_to(*best_);
  return true;
}

void Trainer::go_back_to(Best& best) {
  status_ = Status::stopped;
  best.waiting_since = epoch_;
  descent_.set_parameters(*best.parameters);
  overwrite(committed_, *best.parameters);
  scores_ = {};
}

/// Checks for overflow, closes the epoch and makes the changes that are due.
[[gnu::noinline]] bool Trainer::between_epochs(Work& work) {
  const auto& changes = experiment_.changes;
  while (true) {
    if (may_overflow_) {
      if (!score_all(work)) return false;
      may_overflow_ = false;
      if (!std::isfinite(scores_.train.loss + scores_.validation.loss + scores_.test.loss)) {
        overwrite(committed_, previous_);
        scores_ = {};
        diverge();
      }
    }
    if (has_new_epoch_ && !close_epoch(work)) return false;
    if (changes_made_ == changes.size() || changes[changes_made_].epoch > epoch_) break;
    make_change(changes[changes_made_++]);
  }
  const Stop& stop = settings_.stop;
  next_check_ = settings_.goal.is_set() || stop.patience || best_ ? epoch_ + 1 : history_.next_epoch();
  if (stop.epochs && epoch_ < *stop.epochs) next_check_ = std::min(next_check_, *stop.epochs);
  if (stop.epochs && epoch_ >= *stop.epochs && status_ == Status::training) status_ = Status::stopped;
  if (changes_made_ < changes.size()) next_check_ = std::min(next_check_, changes[changes_made_].epoch);
  return true;
}

/// A new goal reopens a run that met the old one, and a new stop one that has stopped. New weights reopen any run.
void Trainer::make_change(const Change& change) {
  change.apply_to(settings_);
  descent_.configure(settings_);
  if (change.goal && status_ == Status::converged) status_ = Status::training;
  if (change.stop && status_ == Status::stopped) status_ = Status::training;
  if (change.weights) {
    status_ = Status::training;
    best_.reset();
    descent_.set_parameters(network_.pack(*change.weights));
    commit_parameters();
  }
}

void Trainer::update(Change change) {
  if (change.empty()) return;
  advance(epoch_);
  auto& changes = experiment_.changes;
  const Epoch when = change.epoch = descent_.inside_epoch() ? epoch_ + 1 : epoch_;
  const auto added = changes.insert(std::ranges::upper_bound(changes, when, {}, &Change::epoch), std::move(change));
  const bool had_diverged = status_ == Status::diverged;
  next_check_ = std::min(next_check_, when);
  advance(epoch_);

  // Dragging a slider makes many changes at one epoch, and they are merged into one. A change that made the run
  // diverge is kept apart: diverging resets the optimizer, and a replay must reset it too.
  if (added == changes.begin() || added[-1].epoch != when || had_diverged || status_ == Status::diverged) return;
  added->apply_to(added[-1]);
  if (added->weights) added[-1].weights = std::move(added->weights);
  changes.erase(added);
  if (when == epoch_) --changes_made_;
}

bool Trainer::score(const Subset& subset, Score& score, Work& work) {
  if (score.rows == 0 && &subset == &dataset_.train()) {
    if (const Pass* pass = descent_.look_ahead()) scorer_.add(*pass, score);
  }
  while (score.rows < subset.count()) {
    if (work <= 0) return false;
    const Pass& pass = inference_.block_at(subset.rows, score.rows);
    scorer_.add(pass, score);
    work -= pass.work();
  }
  return true;
}

bool Trainer::score_all(Work& work) {
  return score(dataset_.train(), scores_.train, work) && score(dataset_.validation(), scores_.validation, work) &&
         score(dataset_.test(), scores_.test, work);
}

Metrics Trainer::scored() const {
  Metrics metrics{.epoch = epoch_, .status = status_};
  scorer_.report(scores_, metrics);
  return metrics;
}

bool Trainer::measure(Work work) { return advance(epoch_, work) && score_all(work); }

Metrics Trainer::metrics() {
  measure(kAllWork);
  return scored();
}

const Buffer& Trainer::parameters() {
  advance(epoch_);
  return is_looking_ ? descent_.state().parameters : committed_;
}

bool Trainer::look_inside_epoch(bool looks) {
  const Buffer& now = descent_.state().parameters;
  const auto is_safe = [&] {
    return all_within(now, safe_size_) ||
           (all_within(now, kLargestFloat) && !network_.may_overflow(now, dataset_.largest_value()));
  };
  return is_looking_ = looks && inside_epoch() && is_safe();
}

Table Trainer::predict(const Table& rows) {
  const Matrix encoded = dataset_.encode(rows, "rows");
  Table outputs = zero_table(encoded.shape(0), experiment_.output().units);
  const Scale scale = dataset_.target_scale();
  Inference(network_, parameters()).over(encoded, [&](const Pass& pass, Size first) {
    const Signals& output = pass.output();
    for (Size row = 0; row < pass.rows(); ++row) {
      for (Size unit = 0; unit < output.grid.units; ++unit) {
        const float value = output.value[output.grid.at(unit, row)];
        if (!std::isfinite(value))
          throw Refusal("rows[" + std::to_string(first + row) + "]",
                        "the network's values overflow float32 on this row, or a formula has none there");
        outputs(first + row, unit) = scale.undo(value);
      }
    }
  });
  return outputs;
}

Experiment Trainer::save() {
  const Buffer& current = parameters();
  Experiment saved = with_changes_made(experiment_, epoch_);
  saved.weights = network_.unpack(current);
  return saved;
}

}  // namespace mlp
