#include "analysis/inspection/timeline.hpp"

#include <algorithm>

#include "analysis/boundary.hpp"
#include "analysis/survey.hpp"

namespace mlp {
namespace {

constexpr Size kMostMoments = 64;
/// 64 MB, with an optimizer's two moments.
constexpr Size kMostParametersKept = 5'300'000;

std::vector<LayerActivity> measure_layers(const Trainer& trainer, const Buffer& parameters) {
  std::vector<LayerActivity> layers;
  for (const LayerSurvey& layer : survey(trainer.network(), parameters, trainer.dataset(), *trainer.experiment().loss))
    layers.push_back({if_finite(layer.gradient), if_finite(layer.weights), layer.active_share()});
  return layers;
}

}  // namespace

void Timeline::remember(Trainer& trainer) {
  const auto epoch_of = [](const Moment& moment) { return moment.snapshot.epoch; };
  const auto place = std::ranges::lower_bound(moments_, trainer.epoch(), {}, epoch_of);
  if (trainer.inside_epoch() || (place != moments_.end() && epoch_of(*place) == trainer.epoch())) return;
  moments_.insert(place, {trainer.snapshot(), {}});
  if (moments_.size() <= std::clamp<Size>(kMostParametersKept / trainer.network().size(), 2, kMostMoments)) return;

  // Remove the snapshot whose two neighbours are closest together, so that the rest stay evenly spread.
  const auto gap_without = [&](Size index) { return epoch_of(moments_[index + 1]) - epoch_of(moments_[index - 1]); };
  Size spare = 1;
  for (Size index = 2; index + 1 < moments_.size(); ++index) {
    if (gap_without(index) < gap_without(spare)) spare = index;
  }
  moments_.erase(moments_.begin() + static_cast<std::ptrdiff_t>(spare));
}

void Timeline::forget_from(Epoch epoch) {
  std::erase_if(moments_, [&](const Moment& moment) { return moment.snapshot.epoch >= epoch; });
}

void Timeline::approach(Trainer& trainer, Epoch epoch) {
  const Trainer::Snapshot* nearest = nullptr;
  for (const Moment& moment : moments_) {
    if (moment.snapshot.epoch <= epoch) nearest = &moment.snapshot;
  }
  const bool must_go_back = trainer.epoch() > epoch || (trainer.epoch() == epoch && trainer.inside_epoch());
  if (nearest != nullptr && (must_go_back || nearest->epoch > trainer.epoch())) {
    trainer.restore(*nearest);
  } else if (must_go_back) {
    trainer.restart();
  }
}

std::vector<LayerMoment> Timeline::describe_layers(Trainer& trainer) {
  remember(trainer);
  std::vector<LayerMoment> list;
  for (Moment& moment : moments_) {
    if (moment.snapshot.epoch > trainer.epoch()) break;
    if (moment.layers.empty()) moment.layers = measure_layers(trainer, moment.snapshot.descent.parameters);
    list.push_back({moment.snapshot.epoch, moment.layers});
  }
  if (trainer.inside_epoch() && (list.empty() || list.back().epoch != trainer.epoch())) {
    list.push_back({trainer.epoch(), measure_layers(trainer, trainer.parameters())});
  }
  return list;
}

}  // namespace mlp
