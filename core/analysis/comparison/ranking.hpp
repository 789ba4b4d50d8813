#pragma once

#include "analysis/comparison/criteria.hpp"

namespace mlp {

inline constexpr double kSignificance = 0.05;

/// The best variant that may win, and how each of the others stands to it.
struct Ranking {
  const Criterion* by;
  Size leader;
  std::vector<Size> beaten, tied;
  /// Those that would lead if they did better than guessing.
  std::vector<Size> passed_over;
  /// For each variant, corrected for the number of tests.
  std::vector<double> p;
};

/// Paired tests between variants, on the figures in their table.
class Contest {
 public:
  Contest(const Plan& plan, const RunResults& results, const std::vector<VariantResult>& variants,
          const ResultTable& table);

  /// At most two, in the order in which they are asked.
  [[nodiscard]] const std::vector<const Criterion*>& criteria() const { return criteria_; }
  /// Whether a win on every one of so many seeds would count as clear.
  [[nodiscard]] bool can_be_clear(Size seeds) const;
  [[nodiscard]] bool may_win(Size index) const;
  /// There must be a variant that may win, and each must have finished a run.
  [[nodiscard]] Ranking rank(const Criterion& by) const;
  /// Whether the table shows `ours` to be better. A difference too small for that is none that a verdict can quote.
  [[nodiscard]] bool reads_better(const Criterion& by, Size ours, Size theirs) const;
  /// That `ours` is better only by chance, from the seeds that both have finished. It is 1 if `ours` is not better.
  [[nodiscard]] double p_value(const Criterion& by, Size ours, Size theirs) const;
  [[nodiscard]] const std::string& figure(const Criterion& by, Size variant) const;

 private:
  const Plan& plan_;
  const RunResults& results_;
  const std::vector<VariantResult>& variants_;
  const ResultTable& table_;
  std::vector<const Criterion*> criteria_;
  double tests_ = 0;
};

}  // namespace mlp
