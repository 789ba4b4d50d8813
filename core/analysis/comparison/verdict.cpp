#include <algorithm>

#include "analysis/comparison/statistics.hpp"
#include "analysis/comparison/summary.hpp"

namespace mlp {
namespace {

/// What a run is judged by; lower is better.
using Cost = double (*)(const Metrics&);

double failure(const Metrics& run) { return run.status == Status::converged ? 0 : 1; }
double epochs_needed(const Metrics& run) {
  return run.status == Status::converged ? static_cast<double>(run.epoch) : kUnbounded;
}

/// The variant with the lowest typical cost, and which of the others it clearly beats.
struct Contest {
  Size leader = 0;
  std::vector<double> typical;
  std::vector<Size> beaten, level;
  /// Of the narrowest clear win, corrected for the number of tests.
  double p = 0;
};

class Judge {
 public:
  Judge(const Plan& plan, const Outcomes& outcomes)
      : plan_(&plan), outcomes_(&outcomes), count_(plan.variants.size()) {}

  [[nodiscard]] Size seeds_finished() const {
    Size seeds = plan_->seeds;
    for (Size variant = 0; variant < count_; ++variant) seeds = std::min(seeds, costs(variant, failure).size());
    return seeds;
  }

  /// The leader is chosen after looking, so every pair counts as tested, in each of `contests` ways.
  [[nodiscard]] Contest hold(Cost cost, Size contests) const {
    Contest contest;
    for (Size variant = 0; variant < count_; ++variant) {
      std::vector<double> own = costs(variant, cost);
      std::ranges::sort(own);
      const double share = static_cast<double>(std::ranges::count(own, 1.0)) / static_cast<double>(own.size());
      contest.typical.push_back(cost == failure ? share : quantile(own, 0.5));
    }
    contest.leader = static_cast<Size>(std::ranges::min_element(contest.typical) - contest.typical.begin());
    const double tests = static_cast<double>(contests * count_ * (count_ - 1)) / 2;
    for (Size rival = 0; rival < count_; ++rival) {
      if (rival == contest.leader) continue;
      const double p = tests * chance_of_lead(contest.leader, rival, cost);
      const bool is_clear = p < 0.05 && contest.typical[contest.leader] < contest.typical[rival];
      (is_clear ? contest.beaten : contest.level).push_back(rival);
      if (is_clear) contest.p = std::max(contest.p, p);
    }
    return contest;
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
  [[nodiscard]] std::string claim(const Contest& contest, const char* verb, Format format) const {
    double runner_up = kUnbounded;
    for (const Size rival : contest.beaten) runner_up = std::min(runner_up, contest.typical[rival]);
    return text({quoted(contest.leader), " ", verb, " than ", names(contest.beaten), " (",
                 format(contest.typical[contest.leader]), " against ", format(runner_up),
                 contest.beaten.size() > 1 ? " at best" : "", "; p ",
                 contest.p < 0.001 ? "< 0.001" : "= " + number_text(contest.p, 2), ")",
                 contest.level.empty() ? "" : ", with no clear difference from ", names(contest.level)});
  }

  [[nodiscard]] const std::string& name(Size variant) const { return plan_->variants[variant].name; }

 private:
  /// A name of several words would run into the sentence around it.
  [[nodiscard]] std::string quoted(Size variant) const {
    return name(variant).find(' ') == std::string::npos ? name(variant) : text({"“", name(variant), "”"});
  }

  [[nodiscard]] std::vector<double> costs(Size variant, Cost cost) const {
    std::vector<double> values;
    for (Size run = variant; run < outcomes_->size(); run += count_) {
      if (const auto& outcome = (*outcomes_)[run]) values.push_back(cost(outcome->metrics));
    }
    return values;
  }

  [[nodiscard]] double chance_of_lead(Size leader, Size rival, Cost cost) const {
    Size wins = 0;
    Size losses = 0;
    for (Size first = 0; first < outcomes_->size(); first += count_) {
      const auto& ours = (*outcomes_)[first + leader];
      const auto& theirs = (*outcomes_)[first + rival];
      if (!ours || !theirs) continue;
      if (cost(ours->metrics) < cost(theirs->metrics)) ++wins;
      if (cost(ours->metrics) > cost(theirs->metrics)) ++losses;
    }
    return wins > losses ? sign_test(wins, losses) : 1;
  }

  const Plan* plan_;
  const Outcomes* outcomes_;
  Size count_;
};

}  // namespace

Json reach_verdict(const Plan& plan, const Outcomes& outcomes) {
  const Judge judge(plan, outcomes);
  const Size seeds = judge.seeds_finished();
  const std::string scope =
      text({plan.has_goal() ? "Within " : "After ", count_text(static_cast<double>(plan.epochs), "epoch"), ", over ",
            count_text(static_cast<double>(seeds), "seed"), ", "});
  const auto verdict = [&](const Contest* won, std::initializer_list<Phrase> finding) {
    return object(
        {{"clear", won != nullptr},
         {"best", won != nullptr ? Json(judge.name(won->leader)) : Json()},
         {"sentence", seeds == 0 ? "No seed has finished for every variant yet." : text({scope, text(finding), "."})}});
  };
  if (seeds == 0) return verdict(nullptr, {});
  if (plan.variants.size() == 1) return verdict(nullptr, {"there is only one variant, and so nothing to compare"});

  // Not even a win on every seed would count as clear.
  const Size pairs = plan.variants.size() * (plan.variants.size() - 1) / 2;
  if (static_cast<double>(pairs * (plan.has_goal() ? 2 : 1)) * sign_test(seeds, 0) >= 0.05) {
    return verdict(nullptr, {"there is no clear difference, and with so few seeds there cannot be one"});
  }

  if (!plan.has_goal()) {
    const bool has_test = plan.variants.front().experiment.data.test_count() > 0;
    const char* loss = has_test ? "test loss" : "training loss";
    const auto yardstick = [](const Variant& variant) { return variant.experiment.loss; };
    if (std::ranges::adjacent_find(plan.variants, std::not_equal_to{}, yardstick) != plan.variants.end()) {
      return verdict(nullptr,
                     {"the variants' losses are of different kinds, and cannot be ranked; set a goal of accuracy"});
    }
    const Contest lowest = judge.hold(final_loss, 1);
    if (lowest.beaten.empty()) return verdict(nullptr, {"there is no clear difference in ", loss});
    const auto median = [](double value) { return std::isfinite(value) ? number_text(value, 2) : "divergence"; };
    return verdict(&lowest, {judge.claim(lowest, text({"has a lower median ", loss}).c_str(), median)});
  }

  const Contest often = judge.hold(failure, 2);
  if (!often.beaten.empty()) {
    return verdict(
        &often, {judge.claim(often, "converges more often", [](double failed) { return percent_text(1 - failed); })});
  }
  if (often.typical[often.leader] == 1)
    return verdict(nullptr, {"there is no clear difference: no run reached the goal"});
  const Contest soon = judge.hold(epochs_needed, 2);
  if (soon.beaten.empty())
    return verdict(nullptr, {"there is no clear difference in how often or how soon they converge"});
  const auto median = [](double epochs) {
    return std::isfinite(epochs) ? count_text(std::round(epochs), "epoch") : "never";
  };
  return verdict(&soon,
                 {"they converge about as often, but ", judge.claim(soon, "typically gets there sooner", median)});
}

}  // namespace mlp
