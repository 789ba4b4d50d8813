#include "analysis/inspection/look.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/pixels.hpp"
#include "analysis/inspection/strokes.hpp"

namespace mlp {
namespace {

/// A few hundredths of a second, if no pixel is blank.
constexpr double kWorkForEvidence = 4e8;
constexpr Size kMostPointsDrawn = 20'000;

std::vector<Stroke> read_strokes(const Field& list) {
  std::vector<Stroke> strokes;
  Size points = 0;
  for (const Field& item : list.items()) {
    const Size count = strokes.emplace_back(read_request<StrokeRequest>(item).points.numbers()).size();
    if (count % 2 != 0) item.refuse({"expected an x and a y for each point, got ", count, " numbers"});
    points += count / 2;
  }
  if (points > kMostPointsDrawn) list.refuse({"has ", points, " points; the limit is ", kMostPointsDrawn});
  return strokes;
}

/// The pixels that are not blank, in groups that are erased together: one to a group, unless that takes too long.
std::vector<std::vector<Size>> patches_of(const std::vector<float>& pixels, Image image, const Network& network) {
  const double work = static_cast<double>(pixels.size()) * static_cast<double>(work_per_row(network));
  const auto side = static_cast<Size>(std::ceil(std::sqrt(work / kWorkForEvidence)));
  std::vector<std::vector<Size>> patches(pixels.size());
  for (Size pixel = 0; pixel < pixels.size(); ++pixel) {
    if (pixels[pixel] != 0)
      patches[pixel / image.width / side * image.width + pixel % image.width / side].push_back(pixel);
  }
  std::erase_if(patches, [](const std::vector<Size>& patch) { return patch.empty(); });
  return patches;
}

/// `encoded` has the picture, and then a blank one.
std::vector<float> evidence_for(const Look& look, double lead, const Matrix& encoded, const Trainer& trainer,
                                Inference& inference) {
  const auto patches = patches_of(look.pixels, image_of(trainer), trainer.network());
  Matrix erased = zero_matrix(patches.size(), encoded.shape(1));
  for (Size row = 0; row < patches.size(); ++row) {
    std::copy_n(encoded.data(), encoded.shape(1), &erased(row, 0));
    for (const Size pixel : patches[row]) erased(row, pixel) = encoded(1, pixel);
  }
  std::vector<float> evidence(look.pixels.size());
  inference.over(erased, [&](const Pass& pass, Size first) {
    for (Size row = 0; row < pass.rows(); ++row) {
      const std::vector<Size>& patch = patches[first + row];
      const double fall = lead - lead_of(trainer, pass, row, look.answer);
      for (const Size pixel : patch) evidence[pixel] = drawable(fall / static_cast<double>(patch.size()));
    }
  });
  return evidence;
}

}  // namespace

Look look_at(Run& run, const LookRequest& request) {
  Trainer& trainer = run.trainer;
  const Dataset& dataset = trainer.dataset();
  const Image image = image_of(trainer);
  Look look{};
  Table inputs = zero_table(2, image.width * image.height);
  if (request.strokes.present()) {
    look.pixels = picture_of_strokes(read_strokes(request.strokes), image);
    for (Size pixel = 0; pixel < look.pixels.size(); ++pixel)
      inputs(0, pixel) = look.pixels[pixel] * brightest_input(dataset);
  } else {
    const Subset& subset = subset_named(dataset, request.side);
    const Size row = request.row.count(0, 0, subset.count() - 1);
    append_picture(look.pixels, dataset, subset, row);
    look.target = dataset.examples().targets[subset.origin[row]];
    std::ranges::copy(dataset.examples().rows({&subset.origin[row], 1}).storage(), inputs.data());
  }

  const Matrix encoded = dataset.encode(inputs, "strokes");
  Inference inference(trainer.network(), trainer.parameters(), read_silenced(request.off, trainer.network()));
  const Pass& pass = inference.block_at(encoded, 0);
  Reading reading = read_answer(trainer, pass, 0);
  look.answer = reading.answer;
  look.beliefs = std::move(reading.beliefs);
  for (const Layer& layer : trainer.network().layers()) {
    std::vector<float>& values = look.values.emplace_back();
    for (Size unit = 0; unit < layer.units; ++unit)
      values.push_back(drawable(pass.output_of(layer.number).value()(unit)));
  }
  if (request.evidence)
    look.evidence = evidence_for(look, lead_of(trainer, pass, 0, look.answer), encoded, trainer, inference);
  return look;
}

}  // namespace mlp
