#include "analysis/comparison/ranking.hpp"

#include <algorithm>

#include "analysis/comparison/statistics.hpp"

namespace mlp {

Contest::Contest(const Plan& plan, const RunResults& results, const std::vector<VariantResult>& variants,
                 const ResultTable& table)
    : plan_(plan), results_(results), variants_(variants), table_(table) {
  using enum ColumnName;
  const bool has_test = plan.variants.front().experiment.data.has_test();
  const auto scores =
      has_test ? std::array{testLoss, testError, testAccuracy} : std::array{trainLoss, trainError, trainAccuracy};
  constexpr std::array kOfAGoal{converged, epochs};
  const auto names = plan.has_goal() ? std::span<const ColumnName>(kOfAGoal) : scores;
  for (const ColumnName name : names) {
    if (std::ranges::find(table.columns, name, &ResultColumn::name) != table.columns.end())
      criteria_.push_back(&criterion(name));
  }
  // The leader is picked from the results, so Bonferroni's correction counts every pair, on each of the criteria.
  tests_ = static_cast<double>(criteria_.size() * variants.size() * (variants.size() - 1)) / 2;
}

bool Contest::can_be_clear(Size seeds) const { return tests_ * sign_test(seeds, 0) < kSignificance; }

bool Contest::may_win(Size index) const {
  const VariantResult& variant = variants_[index];
  return !variant.guesses && (plan_.has_goal() ? variant.converged.share > 0 : 2 * variant.diverged < variant.finished);
}

Ranking Contest::rank(const Criterion& by) const {
  const Criterion& tie_break = *(&by == criteria_.front() ? criteria_.back() : criteria_.front());
  Size leader = 0;
  std::optional<std::array<double, 3>> best;
  for (Size variant = 0; variant < variants_.size(); ++variant) {
    std::vector<double> costs;
    for (Size run = variant; run < results_.size(); run += variants_.size()) {
      if (const auto& result = results_[run]) costs.push_back(by.cost(by.of_run(*result)));
    }
    std::ranges::sort(costs);
    // The typical run comes first, so that one lucky run does not make a variant the quickest.
    const std::array key{quantile(costs, 0.5), by.cost(variants_[variant]), tie_break.cost(variants_[variant])};
    if (!may_win(variant) || (best && !std::ranges::lexicographical_compare(key, *best))) continue;
    best = key;
    leader = variant;
  }
  Ranking ranking{.by = &by, .leader = leader, .p = std::vector<double>(variants_.size(), 1)};
  for (Size rival = 0; rival < variants_.size(); ++rival) {
    if (rival == leader) continue;
    ranking.p[rival] = p_value(by, leader, rival);
    const bool is_passed_over = variants_[rival].guesses && reads_better(by, rival, leader);
    (ranking.p[rival] < kSignificance ? ranking.beaten
     : is_passed_over                 ? ranking.passed_over
                                      : ranking.tied)
        .push_back(rival);
  }
  return ranking;
}

bool Contest::reads_better(const Criterion& by, Size ours, Size theirs) const {
  return by.cost(variants_[ours]) < by.cost(variants_[theirs]) && figure(by, ours) != figure(by, theirs);
}

double Contest::p_value(const Criterion& by, Size ours, Size theirs) const {
  Size wins = 0, losses = 0;
  for (Size first = 0; first < results_.size(); first += variants_.size()) {
    const auto &one = results_[first + ours], &other = results_[first + theirs];
    if (!one || !other) continue;
    const double own = by.cost(by.of_run(*one)), rival = by.cost(by.of_run(*other));
    wins += own < rival ? 1 : 0;
    losses += own > rival ? 1 : 0;
  }
  return wins > losses && reads_better(by, ours, theirs) ? std::min(1.0, tests_ * sign_test(wins, losses)) : 1;
}

const std::string& Contest::figure(const Criterion& by, Size variant) const {
  return std::ranges::find(table_.columns, by.name, &ResultColumn::name)->cells[variant].text;
}

}  // namespace mlp
