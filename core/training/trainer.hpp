#pragma once

#include "training/descent.hpp"
#include "training/history.hpp"
#include "training/score.hpp"

namespace mlp {

/// The epoch with the lowest validation loss since early stopping began.
struct BestEpoch {
  Epoch epoch;
  double validation_loss;
  /// Whether the run has just ended by going back to its weights.
  bool is_restored;
};

/// One run of an experiment. However its epochs are cut into calls, and whatever is asked of it between them,
/// it gives the same bits. Everything that it reports is of the last whole epoch.
class Trainer {
 public:
  /// What early stopping remembers.
  struct Best {
    Epoch epoch;
    double loss;
    /// The epoch from which patience counts: this one, or the one at which the run last went back to it.
    Epoch waiting_since;
    /// Shared between the snapshots that have the same best epoch.
    std::shared_ptr<const Buffer> parameters;
  };

  /// A run between two epochs.
  struct Snapshot {
    Descent::State descent;
    Settings settings;
    History history;
    Epoch epoch = 0;
    Status status = Status::training;
    Size changes_made = 0;
    std::optional<Best> best;
  };

  explicit Trainer(Experiment experiment);
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;
  ~Trainer() = default;

  /// Trains towards epoch `until`. Returns true once it is there or the run has ended, and false if the work
  /// ran out first, which may be inside an epoch.
  bool advance(Epoch until, Work work = kAllWork);
  void train(Epoch epochs) { advance(epoch_ + epochs); }

  /// Works towards `metrics`, and returns true once they are ready. Only needed where a wait would be too long.
  bool measure(Work work);
  Metrics metrics();

  /// Changes settings or weights from this epoch on, or from the next if this one is under way. Sets its epoch.
  void update(Change change);

  /// Forgets the changes that the run has not reached yet.
  void drop_later_changes();

  [[nodiscard]] bool inside_epoch() const { return descent_.inside_epoch(); }
  [[nodiscard]] double share_of_epoch() const { return descent_.share_of_epoch(); }
  /// While it looks, `parameters` are those of the epoch under way, and so is all that is computed from them. Metrics
  /// stay those of the last whole epoch. Returns false if no epoch is under way, or if its parameters may overflow.
  /// It must stop looking before it trains on.
  bool look_inside_epoch(bool looks);
  [[nodiscard]] bool is_looking_inside_epoch() const { return is_looking_; }
  /// Only between epochs.
  Snapshot snapshot();
  void restore(const Snapshot& snapshot);
  void restart();
  /// A copy of the descent, with its optimizer's state, that can train on and leave this run alone.
  std::unique_ptr<Descent> fork();

  /// Raw input rows to a row of outputs each, in the user's units.
  Table predict(const Table& rows);
  /// The current settings and weights, as an experiment that starts from them.
  Experiment save();

  /// The recipe of this run, with its `changes`.
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] Epoch epoch() const { return epoch_; }
  [[nodiscard]] const History& history() const { return history_; }
  /// Nothing unless the last epoch was trained with `patience`.
  [[nodiscard]] std::optional<BestEpoch> best() const;
  [[nodiscard]] const Scorer& scorer() const { return scorer_; }
  [[nodiscard]] const Dataset& dataset() const { return dataset_; }
  [[nodiscard]] const Network& network() const { return network_; }
  /// The parameters that `metrics` describes, unless it is looking inside an epoch.
  const Buffer& parameters();
  [[nodiscard]] Buffer starting_parameters() const;

 private:
  void commit_parameters();
  void diverge();
  bool between_epochs(Work& work);
  void make_change(const Change& change);
  bool score(const Subset& subset, Score& score, Work& work);
  bool score_all(Work& work);
  bool close_epoch(Work& work);
  void go_back_to(Best& best);
  [[nodiscard]] Metrics scored() const;

  Experiment experiment_;
  Dataset dataset_;
  Network network_;
  Descent descent_;
  Settings settings_;
  History history_;

  Epoch epoch_ = 0;
  Status status_ = Status::training;
  Size changes_made_ = 0;
  std::optional<Best> best_;
  /// The next epoch at which there is more to do than to go on.
  Epoch next_check_ = 0;

  /// The parameters of the last whole epoch, and those to go back to if they prove to overflow.
  Buffer committed_, previous_;
  float safe_size_;
  bool may_overflow_ = false, has_new_epoch_ = false, is_looking_ = false;

  Inference inference_;
  Scorer scorer_;
  Scores scores_;
};

}  // namespace mlp
