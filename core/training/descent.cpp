#include "training/descent.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"

namespace mlp {

/// Training on a block costs about this many forward passes.
constexpr Work kTrainingCost = 3;

// The three steps of the textbook are in learn_from (forward, backward) and update.

inline void Descent::learn_from(Pass& pass, Size batch_rows) {
  if (only_block_ == nullptr) pass.load(*rows_, order_.data() + next_row_);
  if (!std::exchange(looked_ahead_, false)) pass.forward();
  loss_->differentiate(pass, static_cast<float>(batch_rows));
  pass.backward();
}

inline void Descent::update() {
  const auto rate = static_cast<float>(settings_.learning_rate);
  float* weights = state_.parameters.data();
  float* gradient = gradient_.data();
  if (settings_.l2 > 0) {
    // The penalty draws idle weights ever closer to zero, so they are flushed before they turn denormal.
    network_->each_weight_vector([=, l2 = static_cast<float>(settings_.l2)](Size at) {
      const Vec weight = flush_tiny(load(weights + at));
      store(weights + at, weight);
      store(gradient + at, load(gradient + at) + l2 * weight);
    });
  }
  state_.optimizer->update(state_.parameters, gradient_, state_.moments, rate);
  if (settings_.l1 > 0) {
    network_->each_weight_vector([=, pull = Vec(rate * static_cast<float>(settings_.l1))](Size at) {
      const Vec weight = load(weights + at);
      store(weights + at, weight - xsimd::min(xsimd::max(weight, -pull), pull));
    });
  }
}

bool Descent::run_epoch(Epoch epoch, Work& work) {
  if (!planned_) plan();
  const Size count = order_.size();
  // The order of the rows within a single batch makes no difference.
  if (shuffle_ && next_row_ == 0 && usual_.rows < count) {
    Random(seed_, Stream::shuffle, static_cast<std::uint64_t>(epoch)).permute(order_);
  }
  while (true) {
    const BatchPlan& batch = count - batch_start_ >= usual_.rows ? usual_ : last_;
    const Size batch_end = batch_start_ + batch.rows;
    Pass& pass = batch_end - next_row_ >= kBlockRows ? *batch.block : *batch.rest;
    learn_from(pass, batch.rows);
    next_row_ += pass.rows();
    work -= kTrainingCost * pass.work();
    if (next_row_ == batch_end) {
      update();
      batch_start_ = batch_end;
    }
    if (next_row_ == count) break;
    if (work <= 0) return false;
  }
  next_row_ = batch_start_ = 0;
  return true;
}

Descent::Descent(const Network& network, const Rows& rows, const Experiment& experiment)
    : network_(&network),
      rows_(&rows),
      loss_(experiment.loss),
      seed_(static_cast<std::uint64_t>(experiment.seed)),
      shuffle_(experiment.shuffle),
      settings_(experiment.settings),
      state_{.parameters = zeros(network.size())},
      gradient_(zeros(network.size())),
      order_(rows.shape(0)) {}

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
  if (state_.optimizer != settings_.optimizer) {
    state_.optimizer = settings_.optimizer;
    state_.moments = settings_.optimizer->start(network_->size());
  }
  const Size count = order_.size();
  const auto rows = static_cast<Size>(std::min(settings_.batch_size, static_cast<std::int64_t>(count)));
  plan_batch(usual_, rows);
  plan_batch(last_, count % rows);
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
    return std::make_unique<Pass>(*network_, state_.parameters.data(), gradient_.data(), count,
                                  lanes_for_training(*network_, count), Mode::training);
  };
  batch = {.rows = rows, .block = pass_of(rows >= kBlockRows ? kBlockRows : 0), .rest = pass_of(rows % kBlockRows)};
}

const Pass* Descent::look_ahead() {
  if (!planned_ || only_block_ == nullptr || only_block_->lanes() != Lanes::rows) return nullptr;
  if (network_->differs_by_mode()) return nullptr;
  if (!std::exchange(looked_ahead_, true)) only_block_->forward();
  return only_block_;
}

}  // namespace mlp
