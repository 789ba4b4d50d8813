#include "analysis/inspection/wall.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/glimpse.hpp"
#include "analysis/inspection/pixels.hpp"

namespace mlp {
namespace {

struct Candidate {
  WallPicture picture;
  /// The lowest comes first. Many confidences are exactly 1, and the answer's lead then tells them apart.
  std::array<double, 4> rank;
};

bool is_allowed(const Field& label, double value, Size classes) {
  return !label.present() || static_cast<double>(label.count({}, 0, std::max<Size>(classes, 1) - 1)) == value;
}

}  // namespace

Wall draw_wall(Run& run, const WallRequest& request) {
  Trainer& trainer = run.trainer;
  image_of(trainer);
  const Dataset& dataset = trainer.dataset();
  const Subset& subset = subset_named(dataset, request.side);
  const Size classes = trainer.experiment().data.classes;
  Wall wall{.side = &subset == &dataset.test() ? Part::test : Part::train, .count = subset.count()};
  std::vector<Candidate> candidates;
  Inference inference(trainer.network(), trainer.parameters(), read_silenced(request.off, trainer.network()));
  for (const Size first : blocks_to_score(trainer, subset)) {
    const Pass& pass = inference.block_at(subset.rows, first);
    wall.counted += pass.rows();
    for (Size row = 0; row < pass.rows(); ++row) {
      const double actual = dataset.examples().targets[subset.origin[first + row]];
      const auto [answer, beliefs] = read_answer(trainer, pass, row);
      wall.wrong += answer != actual ? 1 : 0;
      if (!is_allowed(request.actual, actual, classes) || !is_allowed(request.predicted, answer, classes)) continue;
      const double confidence = classes > 0 ? beliefs[static_cast<Size>(answer)] : std::abs(answer - actual);
      const double sign = answer != actual ? -1 : 1;
      const double lead = confidence == 1 ? lead_of(trainer, pass, row, answer) : 0;
      candidates.push_back({{first + row, actual, answer, confidence},
                            {sign, sign * confidence, sign * lead, static_cast<double>(first + row)}});
    }
  }
  wall.matching = candidates.size();
  const Size last_page = (std::max<Size>(wall.matching, 1) - 1) / request.count * request.count;
  wall.first = std::min<Size>(request.first, last_page);
  const Size end = std::min(wall.matching, wall.first + request.count);
  std::ranges::partial_sort(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(end), {}, &Candidate::rank);
  for (Size place = wall.first; place < end; ++place) {
    wall.pictures.push_back(candidates[place].picture);
    append_picture(wall.pixels, dataset, subset, candidates[place].picture.row);
  }
  return wall;
}

}  // namespace mlp
