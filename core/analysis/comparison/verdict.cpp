#include <algorithm>
#include <cmath>

#include "analysis/comparison/ranking.hpp"

namespace mlp {
namespace {

std::string lower_case(std::string_view label) { return text({"t", label.substr(1)}); }
std::string p_text(double p) { return p < 0.001 ? "< 0.001" : number_text(p, 2); }

/// Each goal that a run is given: the epoch from which it holds, and then its levels.
std::vector<double> goals_of(const Experiment& experiment) {
  std::vector<double> numbers;
  const auto add = [&](Epoch from, const Goal& goal) {
    numbers.push_back(static_cast<double>(from));
    for (const auto& level : goal.levels) numbers.push_back(level.value_or(-1));
  };
  add(0, experiment.settings.goal);
  for (const Change& change : experiment.changes) {
    if (change.goal) add(change.epoch, *change.goal);
  }
  return numbers;
}

/// Puts a contest's rankings into words.
class Judge : Contest {
 public:
  Judge(const Plan& plan, const RunResults& results, const std::vector<VariantResult>& variants, ResultTable& table)
      : Contest(plan, results, variants, table),
        plan_(plan),
        results_(results),
        variants_(variants),
        table_(table),
        count_(variants.size()) {}

  Verdict decide() {
    const Size seeds = std::ranges::min_element(variants_, {}, &VariantResult::finished)->finished;
    if (const std::string why = why_unlike(); !why.empty())
      return {.sentence = text({"No winner is named: ", why, "."})};
    verdict_.measure = criteria().front()->name;
    if (seeds == 0) return {.sentence = "No seed has finished for every variant yet.", .measure = verdict_.measure};
    const bool ended_early = std::ranges::any_of(results_, [&](const std::optional<RunResult>& run) {
      return run && run->metrics.status != Status::diverged && run->metrics.status != Status::training;
    });
    std::string finding = why_none_can_win();
    if (finding.empty() && !can_be_clear(seeds))
      finding = "there is no clear difference: so few seeds cannot show one.";
    if (finding.empty()) finding = weigh();
    verdict_.clear = verdict_.best.has_value();
    verdict_.sentence =
        text({plan_.has_goal() || ended_early ? "Within " : "After ",
              count_text(static_cast<double>(plan_.epochs), "epoch"), ", over ", seeds_text(variants_), ", ", finding});
    return verdict_;
  }

 private:
  /// Why the variants have no measure in common, or nothing.
  [[nodiscard]] std::string why_unlike() const {
    const Experiment& first = plan_.variants.front().experiment;
    const bool any_converged = std::ranges::any_of(variants_, [](const auto& one) { return one.converged.share > 0; });
    for (Size variant = 1; variant < count_; ++variant) {
      const Experiment& other = plan_.variants[variant].experiment;
      if ((other.data.classes > 0) != (first.data.classes > 0))
        return "some variants predict classes and others numbers, so their scores cannot be ranked";
      if (goals_of(other) != goals_of(first) && (plan_.has_goal() || any_converged)) {
        return text({quoted(0), " and ", quoted(variant), " do not have the same goal, and a goal ends a run, so ",
                     "their scores are not of the same contest. Give all the same goal, or none"});
      }
      const bool has_test = other.data.has_test();
      if (!plan_.has_goal() && has_test != (first.data.has_test())) {
        return text({quoted(has_test ? 0 : variant), " has no test rows, and a score on training rows cannot be ",
                     "ranked against one on test rows"});
      }
    }
    if (plan_.has_goal() && first.settings.goal.uses_loss() && !share_a_loss(plan_)) {
      return text({"the goal is a loss, and the variants measure their losses differently. ",
                   first.data.classes > 0 ? "Set a goal of accuracy, or none" : "Compare them without a goal"});
    }
    return "";
  }

  [[nodiscard]] std::string why_none_can_win() const {
    bool all_diverged = true, any_converged = false, any_guesses = false, any_may_win = false;
    for (Size index = 0; index < count_; ++index) {
      const VariantResult& variant = variants_[index];
      all_diverged = all_diverged && variant.diverged == variant.finished;
      any_converged = any_converged || variant.converged.share > 0;
      any_guesses = any_guesses || variant.guesses;
      any_may_win = any_may_win || may_win(index);
    }
    if (all_diverged) return "every run diverged.";
    if (count_ == 1) return "there is only one variant, and so nothing to compare.";
    if (any_may_win) return "";
    if (plan_.has_goal() && !any_converged) return "no run reached the goal.";
    if (plan_.has_goal()) return "the runs that reached the goal do no better than guessing. Set a harder goal.";
    return any_guesses ? "no variant does better than guessing." : "every variant diverged on half its seeds or more.";
  }

  /// Ranks by the first criterion that shows a difference, and says what the other one shows.
  std::string weigh() {
    std::vector<Ranking> rankings;
    for (const Criterion* by : criteria()) rankings.push_back(rank(*by));
    // A loss that guessing leads has rewarded being unsure, so accuracy is asked instead.
    const bool misleads = !plan_.has_goal() && rankings.size() == 2 && !rankings.front().passed_over.empty();
    const auto first = rankings.begin() + (misleads ? 1 : 0);
    const auto won = std::find_if(first, rankings.end(), [](const Ranking& one) { return !one.beaten.empty(); });
    const Ranking& ranking = won != rankings.end() ? *won : *first;
    const Ranking& other = &ranking == &rankings.front() ? rankings.back() : rankings.front();
    verdict_.measure = ranking.by->name;

    std::string words;
    if (won != rankings.end()) {
      verdict_.best = variants_[ranking.leader].name;
      words = claim(ranking);
    } else if (std::any_of(first, rankings.end(), [](const Ranking& one) { return !one.passed_over.empty(); })) {
      words = "no variant is a clear winner.";
    } else {
      const std::string last = lower_case(rankings.back().by->label);
      const std::string scores =
          &*first == &rankings.back() ? last : text({lower_case(first->by->label), " or ", last});
      words = text({"there is no clear difference ", count_ > 2 ? "between the leader and the others " : "", "in ",
                    plan_.has_goal() ? "how often or how soon they converge" : scores, ". More seeds may show one."});
    }
    if (plan_.has_goal() && won != rankings.end() && &ranking != &rankings.front()) words += unproven_gap(ranking);
    if (!plan_.has_goal() && &other != &ranking && won != rankings.end()) words += disagreement(ranking, other);
    if (const Ranking& led = ranking.passed_over.empty() && won == rankings.end() ? other : ranking;
        !led.passed_over.empty())
      words += text({" ", quoted(led.passed_over.front()), " ", lead(*led.by), ", but does no better than guessing."});
    add_p_values(ranking);
    return words;
  }

  /// "A converges more often than B (x against y; p < 0.001), but not clearly more often than C."
  [[nodiscard]] std::string claim(const Ranking& ranking) const {
    const auto& [by, leader, beaten, tied, passed_over, p] = ranking;
    const Size nearest = runner_up(ranking);
    const Size least_clear = std::ranges::max(beaten, {}, [&](Size rival) { return ranking.p[rival]; });
    std::vector<Size> named = beaten;
    // A long list is cut short, but it names the rivals whose numbers are quoted.
    if (named.size() > kMostNamed) {
      std::iter_swap(named.begin(), std::ranges::find(named, nearest));
      if (least_clear != nearest) std::iter_swap(named.begin() + 1, std::ranges::find(named, least_clear));
    }
    const char* relation = p[least_clear] < 0.001 ? "" : beaten.size() > 1 ? "≤ " : "= ";
    return text({quoted(leader), " ", lead(*by), " than ", names(named), " (", against(*by, leader, nearest),
                 beaten.size() > 1 ? " at best" : "", "; p ", relation, p_text(p[least_clear]), ")",
                 tied.empty() ? "" : text({", but not clearly ", comparative(*by), " than ", names(tied)}), "."});
  }

  [[nodiscard]] Size runner_up(const Ranking& ranking) const {
    return std::ranges::min(ranking.beaten, {}, [&](Size rival) { return ranking.by->cost(variants_[rival]); });
  }

  /// Where a variant wins by being sooner, how often it converges may differ too, by less than the seeds can show.
  [[nodiscard]] std::string unproven_gap(const Ranking& ranking) const {
    const Criterion& often = *criteria().front();
    const Size rival = runner_up(ranking);
    if (figure(often, ranking.leader) == figure(often, rival)) return "";
    const bool is_clear =
        std::min(p_value(often, ranking.leader, rival), p_value(often, rival, ranking.leader)) < kSignificance;
    return text({" It converges on ", figure(often, ranking.leader), " of the seeds against ", figure(often, rival),
                 " for ", quoted(rival), is_clear ? "." : ", but the seeds are too few to tell that from chance."});
  }

  /// If a variant that is clearly better by the other measure could win too, the choice between them is the user's.
  std::string disagreement(const Ranking& ranking, const Ranking& other) {
    const Criterion& by = *other.by;
    // From the weakest objection to the strongest.
    enum class Objection : std::uint8_t { none, unclear, guesses, clear };
    Objection strongest = Objection::none;
    Size objector = 0;
    for (Size rival = 0; rival < count_; ++rival) {
      if (!reads_better(by, rival, ranking.leader)) continue;
      Objection own = ranking.p[rival] < kSignificance ? Objection::unclear : Objection::none;
      if (p_value(by, rival, ranking.leader) < kSignificance) own = Objection::clear;
      if (variants_[rival].guesses) own = Objection::guesses;
      if (own < strongest || (own == strongest && by.cost(variants_[rival]) >= by.cost(variants_[objector]))) continue;
      strongest = own;
      objector = rival;
    }
    if (strongest == Objection::none) return "";
    if (strongest == Objection::clear) verdict_.best.reset();
    constexpr std::array kEndings{"", ", though not clearly.", ", but does no better than guessing.",
                                  ", so no winner is named."};
    return text({" Loss and accuracy disagree: ", quoted(objector), " ", lead(by), " than ", quoted(ranking.leader),
                 " (", against(by, objector, ranking.leader), ")", kEndings[static_cast<Size>(strongest)]});
  }

  void add_p_values(const Ranking& ranking) {
    ResultColumn column{ColumnName::p, "p",
                        "How likely chance alone is to put it this far behind the leader, allowing for the number of "
                        "pairs. Below 0.05 counts as clear."};
    for (Size variant = 0; variant < count_; ++variant)
      column.cells.push_back({variant == ranking.leader ? "leader" : p_text(ranking.p[variant])});
    table_.columns.push_back(std::move(column));
  }

  static const char* comparative(const Criterion& by) {
    if (by.name == ColumnName::converged) return "more often";
    if (by.name == ColumnName::epochs) return "sooner";
    return by.unit == Criterion::Unit::share ? "higher" : "lower";
  }

  static std::string lead(const Criterion& by) {
    if (by.name == ColumnName::converged) return "converges more often";
    if (by.name == ColumnName::epochs) return "typically converges sooner";
    return text({"has a ", comparative(by), " median ", lower_case(by.label)});
  }

  [[nodiscard]] std::string against(const Criterion& by, Size ours, Size theirs) const {
    const bool counts_epochs = by.name == ColumnName::epochs;
    const char* noun = !counts_epochs ? "" : figure(by, ours) == "1" ? " epoch" : " epochs";
    const char* lacking = counts_epochs ? "never" : "divergence";
    return text({figure(by, ours), noun, " against ",
                 std::isfinite(by.cost(variants_[theirs])) ? figure(by, theirs) : lacking});
  }

  /// A name of several words would run into the sentence around it.
  [[nodiscard]] std::string quoted(Size variant) const {
    const std::string& name = variants_[variant].name;
    return name.find(' ') == std::string::npos ? name : text({"“", name, "”"});
  }

  [[nodiscard]] std::string names(const std::vector<Size>& variants) const {
    if (variants.size() > kMostNamed) {
      return text({quoted(variants[0]), ", ", quoted(variants[1]), " and ",
                   variants.size() + 1 == count_ ? "all the others" : "others"});
    }
    std::string list;
    for (Size index = 0; index < variants.size(); ++index) {
      const char* joint = index + 1 == variants.size() ? " and " : ", ";
      list += text({index == 0 ? "" : joint, quoted(variants[index])});
    }
    return list;
  }

  static constexpr Size kMostNamed = 3;

  const Plan& plan_;
  const RunResults& results_;
  const std::vector<VariantResult>& variants_;
  ResultTable& table_;
  Size count_;
  Verdict verdict_{};
};

}  // namespace

Verdict reach_verdict(const Plan& plan, const RunResults& results, const std::vector<VariantResult>& variants,
                      ResultTable& table) {
  return Judge(plan, results, variants, table).decide();
}

}  // namespace mlp
