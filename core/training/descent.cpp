#include "training/descent.hpp"

#include <algorithm>
#include <numeric>

namespace mlp {

/// Training on a block costs about this many forward passes.
constexpr Work kTrainingCost = 3;

// The three steps of the textbook are forward and backward, in learn_from, and the update, in update.cpp.

inline void Descent::learn_from(Pass& pass, Size batch_rows) {
  if (only_block_ == nullptr) pass.load(*rows_, order_.data() + next_row_);
  pass.step.mask_key = mask_key_;
  pass.step.row = next_row_;
  if (!std::exchange(looked_ahead_, false)) pass.forward();
  loss_.differentiate(pass, static_cast<float>(batch_rows));
  pass.backward();
}

void Descent::begin_epoch(Epoch epoch) {
  // The order of the rows within a single batch makes no difference.
  if (shuffle_ && usual_.rows < order_.size())
    Random(seed_, Stream::shuffle, static_cast<std::uint64_t>(epoch)).permute(order_);
  if (settings_.schedule.kind != ScheduleKind::constant) rule_ = UpdateRule(settings_, epoch);
  if (network_->differs_by_mode()) mask_key_ = mask_key(seed_, epoch);
}

bool Descent::run_epoch(Epoch epoch, Work& work) {
  if (!planned_) plan();
  if (epochs_differ_ && next_row_ == 0) begin_epoch(epoch);
  const Size count = epoch_rows_;
  while (true) {
    const BatchPlan& batch = count - batch_start_ >= usual_.rows ? usual_ : last_;
    const Size batch_end = batch_start_ + batch.rows;
    Pass& pass = batch_end - next_row_ >= block_rows_ ? *batch.block : *batch.rest;
    learn_from(pass, batch.rows);
    next_row_ += pass.rows();
    work -= kTrainingCost * pass.work();
    if (next_row_ == batch_end) {
      rule_.apply(*network_, state_.parameters, gradient_, state_.moments);
      batch_start_ = batch_end;
    }
    if (next_row_ == count) break;
    if (work <= 0) return false;
  }
  next_row_ = batch_start_ = 0;
  return true;
}

Descent::Descent(const Network& network, const Dataset& dataset, const Experiment& experiment)
    : network_(&network),
      rows_(&dataset.train().rows),
      loss_(experiment.loss_on(dataset)),
      seed_(static_cast<std::uint64_t>(experiment.seed)),
      shuffle_(experiment.shuffle),
      settings_(experiment.settings),
      rule_(settings_, 0),
      state_{.parameters = zeros(network.size())},
      gradient_(zeros(network.size())),
      order_(dataset.train().count()) {}

void Descent::configure(const Settings& settings) {
  settings_ = settings;
  planned_ = false;
}

void Descent::set_parameters(const Buffer& parameters) {
  std::ranges::copy(parameters.storage(), state_.parameters.data());
  looked_ahead_ = false;
}

void Descent::forget_moments() {
  state_.optimizer = nullptr;
  state_.moments = {};
  planned_ = false;
}

void Descent::restore(const State& state) {
  set_parameters(state.parameters);
  state_.optimizer = state.optimizer;
  state_.moments = state.moments;
  std::ranges::fill(gradient_.storage(), 0.0F);
  next_row_ = batch_start_ = 0;
  planned_ = false;
}

/// Runs only when training resumes, so that switching to another optimizer and back keeps the first one's moments.
[[gnu::noinline]] void Descent::plan() {
  state_.adopt(*settings_.optimizer);
  rule_ = UpdateRule(settings_, 0);
  const Size count = order_.size();
  const auto rows = static_cast<Size>(std::min(settings_.batch_size, static_cast<std::int64_t>(count)));
  // One row has no variance for batch norm to divide by, so a last batch of one is left out.
  epoch_rows_ = network_->needs_whole_batch() && count % rows == 1 ? count - 1 : count;
  // With no full block, a whole batch is what is left.
  block_rows_ = network_->needs_whole_batch() ? count + 1 : kBlockRows;
  plan_batch(usual_, rows);
  plan_batch(last_, epoch_rows_ % rows);
  epochs_differ_ =
      (shuffle_ && rows < count) || settings_.schedule.kind != ScheduleKind::constant || network_->differs_by_mode();
  std::iota(order_.begin(), order_.end(), 0U);

  only_block_ = nullptr;
  if (rows == count && count <= kBlockRows) {
    only_block_ = usual_.rest ? usual_.rest.get() : usual_.block.get();
    only_block_->load(*rows_, order_.data());
  }
  looked_ahead_ = false;
  planned_ = true;
}

void Descent::plan_batch(BatchPlan& batch, Size rows) {
  if (batch.rows == rows) return;
  const auto pass_of = [&](Size count) -> std::unique_ptr<Pass> {
    if (count == 0) return nullptr;
    const bool for_pictures = skips_blank_pixels(*network_, *rows_);
    const Lanes lanes = for_pictures ? Lanes::units : lanes_for_training(*network_, count);
    auto pass = std::make_unique<Pass>(*network_, state_.parameters.data(), gradient_.data(), count, lanes,
                                       Mode::training, std::span<const UnitAddress>(), for_pictures);
    pass->step.parameters = state_.parameters.data();
    return pass;
  };
  batch = {.rows = rows, .block = pass_of(rows >= block_rows_ ? block_rows_ : 0), .rest = pass_of(rows % block_rows_)};
}

const Pass* Descent::look_ahead() {
  if (!planned_ || only_block_ == nullptr || only_block_->lanes() != Lanes::rows) return nullptr;
  if (network_->differs_by_mode()) return nullptr;
  if (!std::exchange(looked_ahead_, true)) only_block_->forward();
  return only_block_;
}

}  // namespace mlp
