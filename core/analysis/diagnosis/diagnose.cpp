#include "analysis/diagnosis/diagnose.hpp"

#include "analysis/diagnosis/finding.hpp"

namespace mlp {
namespace {

/// Which later findings would only be the effect of this one.
enum class Explains : std::uint8_t { nothing, the_plateau, everything };

struct Kind {
  std::string_view name, title;
  Found (*find)(const Evidence&);
  Explains explains;
};

/// Causes before their effects: crushed weights leave units dead, and dead units pass no gradient.
constexpr std::array kKinds{
    Kind{"diverged", "Diverged", find_diverged, Explains::everything},
    Kind{"penalty", "Penalty too strong", find_penalty, Explains::everything},
    Kind{"symmetric", "Identical units", find_symmetric, Explains::the_plateau},
    Kind{"unstable", "Unstable", find_unstable, Explains::the_plateau},
    Kind{"linear", "Only straight lines", find_linear, Explains::the_plateau},
    Kind{"dead_units", "Dead units", find_dead_units, Explains::nothing},
    Kind{"saturated", "Saturated units", find_saturated, Explains::nothing},
    Kind{"vanishing_gradient", "Vanishing gradient", find_vanishing_gradient, Explains::the_plateau},
    Kind{"stuck", "Stuck", find_stuck, Explains::nothing},
    Kind{"overfitting", "Overfitting", find_overfitting, Explains::nothing},
};

}  // namespace

Json diagnose(Trainer& trainer, const Yardstick& yardstick) {
  const Evidence evidence(trainer, yardstick);
  Json findings = Json::array();
  bool is_plateau_explained = false;
  for (const Kind& kind : kKinds) {
    if (kind.find == find_stuck && is_plateau_explained) continue;
    const Found found = kind.find(evidence);
    if (!found) continue;
    Json& json = findings.emplace_back(object({{"kind", kind.name}, {"title", kind.title}}));
    if (found->layer) json.update(object({{"layer", *found->layer}, {"units", found->units}}));
    json.update(object({{"message", found->message}, {"remedies", found->remedies}}));
    if (kind.explains == Explains::everything) break;
    is_plateau_explained = is_plateau_explained || kind.explains == Explains::the_plateau;
  }
  return findings;
}

}  // namespace mlp
