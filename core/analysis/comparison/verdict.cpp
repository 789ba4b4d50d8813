#include <algorithm>

#include "analysis/comparison/statistics.hpp"
#include "analysis/comparison/summary.hpp"

namespace mlp {
namespace {

constexpr double kSignificance = 0.05;

/// What a run is judged by; lower is better.
using Cost = double (*)(const Metrics&);

double failure(const Metrics& run) { return run.status == Status::converged ? 0 : 1; }
double epochs_needed(const Metrics& run) {
  return run.status == Status::converged ? static_cast<double>(run.epoch) : kUnbounded;
}
double final_loss(const Metrics& run) {
  return run.status == Status::diverged ? kUnbounded : run.test_loss.value_or(run.train_loss.value_or(kUnbounded));
}

/// The variant with the lowest typical cost, and which of the others it clearly beats.
struct Ranking {
  Size leader = 0;
  std::vector<double> typical;
  std::vector<Size> beaten, tied;
  /// Of the narrowest clear win, corrected for the number of tests.
  double p = 0;
};

class Judge {
 public:
  Judge(const Plan& plan, const RunResults& results) : plan_(plan), results_(results), count_(plan.variants.size()) {}

  [[nodiscard]] Size seeds_finished() const {
    Size seeds = plan_.seeds;
    for (Size variant = 0; variant < count_; ++variant) seeds = std::min(seeds, costs(variant, failure).size());
    return seeds;
  }

  /// The leader is picked from the results, so Bonferroni's correction counts every pair, on each of the criteria.
  [[nodiscard]] Ranking rank(Cost cost, Size criteria) const {
    Ranking ranking;
    for (Size variant = 0; variant < count_; ++variant) {
      std::vector<double> own = costs(variant, cost);
      std::ranges::sort(own);
      const double share = static_cast<double>(std::ranges::count(own, 1.0)) / static_cast<double>(own.size());
      ranking.typical.push_back(cost == failure ? share : quantile(own, 0.5));
    }
    ranking.leader = static_cast<Size>(std::ranges::min_element(ranking.typical) - ranking.typical.begin());
    const double tests = static_cast<double>(criteria * count_ * (count_ - 1)) / 2;
    for (Size rival = 0; rival < count_; ++rival) {
      if (rival == ranking.leader) continue;
      const double p = tests * p_value(ranking.leader, rival, cost);
      const bool is_clear = p < kSignificance && ranking.typical[ranking.leader] < ranking.typical[rival];
      (is_clear ? ranking.beaten : ranking.tied).push_back(rival);
      if (is_clear) ranking.p = std::max(ranking.p, p);
    }
    return ranking;
  }

  [[nodiscard]] std::string names(const std::vector<Size>& variants) const {
    constexpr Size kMostNamed = 3;
    if (variants.size() > kMostNamed) {
      return text({quoted(variants[0]), ", ", quoted(variants[1]), " and ", variants.size() - 2, " others"});
    }
    std::string list;
    for (Size index = 0; index < variants.size(); ++index) {
      const char* joint = index + 1 == variants.size() ? " and " : ", ";
      list += text({index == 0 ? "" : joint, quoted(variants[index])});
    }
    return list;
  }

  /// "A <verb> than B (x against y; p < 0.001), with no clear difference from C"
  template <class Format>
  [[nodiscard]] std::string claim(const Ranking& ranking, const char* verb, Format format) const {
    double runner_up = kUnbounded;
    for (const Size rival : ranking.beaten) runner_up = std::min(runner_up, ranking.typical[rival]);
    return text({quoted(ranking.leader), " ", verb, " than ", names(ranking.beaten), " (",
                 format(ranking.typical[ranking.leader]), " against ", format(runner_up),
                 ranking.beaten.size() > 1 ? " at best" : "", "; p ",
                 ranking.p < 0.001 ? "< 0.001" : "= " + number_text(ranking.p, 2), ")",
                 ranking.tied.empty() ? "" : ", with no clear difference from ", names(ranking.tied)});
  }

  [[nodiscard]] const std::string& name(Size variant) const { return plan_.variants[variant].name; }

 private:
  /// A name of several words would run into the sentence around it.
  [[nodiscard]] std::string quoted(Size variant) const {
    return name(variant).find(' ') == std::string::npos ? name(variant) : text({"“", name(variant), "”"});
  }

  [[nodiscard]] std::vector<double> costs(Size variant, Cost cost) const {
    std::vector<double> values;
    for (Size run = variant; run < results_.size(); run += count_) {
      if (const auto& result = results_[run]) values.push_back(cost(result->metrics));
    }
    return values;
  }

  [[nodiscard]] double p_value(Size leader, Size rival, Cost cost) const {
    Size wins = 0;
    Size losses = 0;
    for (Size first = 0; first < results_.size(); first += count_) {
      const auto& ours = results_[first + leader];
      const auto& theirs = results_[first + rival];
      if (!ours || !theirs) continue;
      if (cost(ours->metrics) < cost(theirs->metrics)) ++wins;
      if (cost(ours->metrics) > cost(theirs->metrics)) ++losses;
    }
    return wins > losses ? sign_test(wins, losses) : 1;
  }

  const Plan& plan_;
  const RunResults& results_;
  Size count_;
};

}  // namespace

Verdict reach_verdict(const Plan& plan, const RunResults& results) {
  const Judge judge(plan, results);
  const Size seeds = judge.seeds_finished();
  const std::string scope =
      text({plan.has_goal() ? "Within " : "After ", count_text(static_cast<double>(plan.epochs), "epoch"), ", over ",
            count_text(static_cast<double>(seeds), "seed"), ", "});
  const auto verdict = [&](const Ranking* won, std::initializer_list<Phrase> finding) {
    return Verdict{.clear = won != nullptr,
                   .best = won != nullptr ? std::optional(judge.name(won->leader)) : std::nullopt,
                   .sentence = text({scope, text(finding), "."})};
  };
  if (seeds == 0) return {.sentence = "No seed has finished for every variant yet."};
  if (plan.variants.size() == 1) return verdict(nullptr, {"there is only one variant, and so nothing to compare"});

  // Not even a win on every seed would count as clear.
  const Size pairs = plan.variants.size() * (plan.variants.size() - 1) / 2;
  if (static_cast<double>(pairs * (plan.has_goal() ? 2 : 1)) * sign_test(seeds, 0) >= kSignificance) {
    return verdict(nullptr, {"there is no clear difference, and with so few seeds there cannot be one"});
  }

  if (!plan.has_goal()) {
    const bool has_test = plan.variants.front().experiment.data.test_count() > 0;
    const char* loss = has_test ? "test loss" : "training loss";
    const auto loss_of = [](const Variant& variant) { return variant.experiment.loss; };
    if (std::ranges::adjacent_find(plan.variants, std::not_equal_to{}, loss_of) != plan.variants.end()) {
      return verdict(nullptr,
                     {"the variants' losses are of different kinds, and cannot be ranked; set a goal of accuracy"});
    }
    const Ranking lowest = judge.rank(final_loss, 1);
    if (lowest.beaten.empty()) return verdict(nullptr, {"there is no clear difference in ", loss});
    const auto median = [](double value) { return std::isfinite(value) ? number_text(value, 2) : "divergence"; };
    return verdict(&lowest, {judge.claim(lowest, text({"has a lower median ", loss}).c_str(), median)});
  }

  const Ranking often = judge.rank(failure, 2);
  if (!often.beaten.empty()) {
    return verdict(
        &often, {judge.claim(often, "converges more often", [](double failed) { return percent_text(1 - failed); })});
  }
  if (often.typical[often.leader] == 1)
    return verdict(nullptr, {"there is no clear difference: no run reached the goal"});
  const Ranking soon = judge.rank(epochs_needed, 2);
  if (soon.beaten.empty())
    return verdict(nullptr, {"there is no clear difference in how often or how soon they converge"});
  const auto median = [](double epochs) {
    return std::isfinite(epochs) ? count_text(std::round(epochs), "epoch") : "never";
  };
  return verdict(&soon,
                 {"they converge about as often, but ", judge.claim(soon, "typically gets there sooner", median)});
}

}  // namespace mlp
