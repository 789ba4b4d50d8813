#include "analysis/diagnosis/diagnose.hpp"

#include "analysis/diagnosis/finding.hpp"

namespace mlp {
namespace {

/// Which later findings would only be the effect of this one.
enum class Explains : std::uint8_t { nothing, the_plateau, everything };

struct Kind {
  FindingKind kind;
  std::string_view title;
  Found (*find)(const Evidence&);
  Explains explains;
};

/// Causes before their effects: crushed weights leave units dead, and dead units pass no gradient.
constexpr std::array kKinds{
    Kind{FindingKind::diverged, "Formula not finite", find_formula_fault, Explains::everything},
    Kind{FindingKind::diverged, "Diverged", find_diverged, Explains::everything},
    Kind{FindingKind::penalty, "Penalty too strong", find_penalty, Explains::everything},
    Kind{FindingKind::symmetric, "Identical units", find_symmetric, Explains::the_plateau},
    Kind{FindingKind::unstable, "Unstable", find_unstable, Explains::the_plateau},
    Kind{FindingKind::linear, "Only straight lines", find_linear, Explains::the_plateau},
    Kind{FindingKind::dead_units, "Dead units", find_dead_units, Explains::nothing},
    Kind{FindingKind::saturated, "Saturated units", find_saturated, Explains::nothing},
    Kind{FindingKind::vanishing_gradient, "Vanishing gradient", find_vanishing_gradient, Explains::the_plateau},
    Kind{FindingKind::stuck, "Stuck", find_stuck, Explains::nothing},
    Kind{FindingKind::overfitting, "Overfitting", find_overfitting, Explains::nothing},
};

}  // namespace

std::vector<Finding> diagnose(Run& run) {
  const Evidence evidence(run.trainer, run.baseline());
  std::vector<Finding> findings;
  bool is_plateau_explained = false;
  for (const Kind& kind : kKinds) {
    if (kind.find == find_stuck && is_plateau_explained) continue;
    Found found = kind.find(evidence);
    if (!found) continue;
    found->kind = kind.kind;
    found->title = kind.title;
    findings.push_back(std::move(*found));
    if (kind.explains == Explains::everything) break;
    is_plateau_explained = is_plateau_explained || kind.explains == Explains::the_plateau;
  }
  return findings;
}

}  // namespace mlp
