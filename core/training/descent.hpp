#pragma once

#include "base/random.hpp"
#include "training/experiment.hpp"
#include "training/update.hpp"

namespace mlp {

/// The key of an epoch's dropout masks.
inline std::uint32_t mask_key(std::uint64_t seed, Epoch epoch) {
  return Random(seed, Stream::dropout, static_cast<std::uint64_t>(epoch)).bits();
}

/// Mini-batch gradient descent: the hot loop, and the parameters that it moves.
class Descent {
 public:
  /// All that one epoch hands to the next.
  struct State {
    Buffer parameters;
    const Optimizer* optimizer = nullptr;
    Moments moments;

    /// The moments start afresh if they are another optimizer's.
    void adopt(const Optimizer& wanted) {
      if (std::exchange(optimizer, &wanted) != &wanted) moments = wanted.start(parameters.size());
    }
  };

  Descent(const Network& network, const Dataset& dataset, const Experiment& experiment);

  /// These take effect from the next epoch, and must not be called inside one.
  void configure(const Settings& settings);
  void set_parameters(const Buffer& parameters);
  void forget_moments();

  /// Trains until the epoch ends, and returns true, or until the work is spent. Where it yields changes nothing.
  bool run_epoch(Epoch epoch, Work& work);
  [[nodiscard]] bool inside_epoch() const { return next_row_ > 0; }
  /// The share of the epoch's rows that have been taken.
  [[nodiscard]] double share_of_epoch() const {
    return inside_epoch() ? static_cast<double>(next_row_) / static_cast<double>(epoch_rows_) : 0;
  }

  [[nodiscard]] const State& state() const { return state_; }
  void restore(const State& state);
  /// Its passes, each with the last block that it trained on. Any may be null.
  [[nodiscard]] std::array<const Pass*, 4> passes() const {
    return {usual_.block.get(), usual_.rest.get(), last_.block.get(), last_.rest.get()};
  }

  /// Does the next epoch's forward pass early and returns it, so that it can be scored: a goal is then nearly free on
  /// tiny data. Null unless the epoch is a single block, with rows in its lanes, that scoring would compute alike.
  const Pass* look_ahead();

 private:
  /// The passes for a batch of some size: whole blocks, and what is left.
  struct BatchPlan {
    Size rows = 0;
    std::unique_ptr<Pass> block, rest;
  };

  void plan();
  void plan_batch(BatchPlan& batch, Size rows);
  void learn_from(Pass& pass, Size batch_rows);
  void begin_epoch(Epoch epoch);

  const Network* network_;
  const Rows* rows_;
  WeightedLoss loss_;
  std::uint64_t seed_;
  bool shuffle_;
  Settings settings_;
  UpdateRule rule_;
  State state_;
  Buffer gradient_;

  bool planned_ = false;
  /// Whether an epoch has its own order of rows, learning rate or masks.
  bool epochs_differ_ = false;
  std::uint32_t mask_key_ = 0;
  /// The rows of a full block, and the rows that an epoch trains on.
  Size block_rows_ = kBlockRows, epoch_rows_ = 0;
  BatchPlan usual_, last_;
  /// Set when all the rows are one block, which then stays loaded.
  Pass* only_block_ = nullptr;
  bool looked_ahead_ = false;

  std::vector<std::uint32_t> order_;
  Size next_row_ = 0, batch_start_ = 0;
};

}  // namespace mlp
