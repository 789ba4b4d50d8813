#include "analysis/inspection/pixels.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/outcomes.hpp"

namespace mlp {
namespace {

/// A deeper unit's picture is the mean of this many, out of as many as `kWorkForTiles` allows.
constexpr Size kExciting = 12;
constexpr Work kWorkForTiles = 60'000'000;
constexpr Size kFewestBlocks = 3;

/// The rows that have given a unit its largest values so far, the largest first.
struct Exciting {
  struct Entry {
    float value;
    Size row;
  };
  std::vector<Entry> entries;

  void offer(float value, Size row) {
    if (entries.size() == kExciting && value <= entries.back().value) return;
    entries.insert(std::ranges::upper_bound(entries, value, std::greater(), &Entry::value), {value, row});
    if (entries.size() > kExciting) entries.pop_back();
  }
};

std::vector<float> weight_pictures(Trainer& trainer, const UnitRange& range) {
  const Layer& layer = trainer.network().layers().front();
  const Parameter& w = layer.parameter("w");
  const float* parameters = trainer.parameters().data();
  std::vector<float> tiles(range.count * layer.inputs);
  for (Size input = 0; input < layer.inputs; ++input) {
    for (Size unit = 0; unit < range.count; ++unit)
      tiles[unit * layer.inputs + input] = parameters[w.at(range.first + unit, input)];
  }
  return tiles;
}

/// For each range and each of its units. The output is ranked by its sums, because its values saturate.
std::vector<std::vector<Exciting>> most_exciting(Trainer& trainer, std::span<const UnitRange> ranges) {
  const Subset& train = trainer.dataset().train();
  const auto affordable = static_cast<Size>(kWorkForTiles / work_per_row(trainer.network())) / kBlockRows;
  const Size stride = kBlockRows * (1 + train.count() / kBlockRows / std::max(kFewestBlocks, affordable));
  std::vector<std::vector<Exciting>> found;
  for (const UnitRange& range : ranges) found.emplace_back(range.layer > 0 ? range.count : 0);
  if (std::ranges::all_of(found, [](const auto& units) { return units.empty(); })) return found;
  Inference inference(trainer.network(), trainer.parameters());
  for (Size first = 0; first < train.count(); first += stride) {
    const Pass& pass = inference.block_at(train.rows, first);
    for (Size index = 0; index < ranges.size(); ++index) {
      const Size layer = ranges[index].layer;
      const Tensor& given =
          layer + 1 == trainer.network().layers().size() ? *pass.tensor(layer, "sum") : pass.output_of(layer);
      for (Size unit = 0; unit < found[index].size(); ++unit) {
        const float* values = &given.value()(ranges[index].first + unit);
        for (Size row = 0; row < pass.rows(); ++row) found[index][unit].offer(drawable(values[row]), first + row);
      }
    }
  }
  return found;
}

/// pixels += share · the picture
void add_picture(float* pixels, double share, const Examples& examples, Size row) {
  const Size count = examples.inputs.shape(1);
  if (!examples.are_pictures()) {
    for (Size pixel = 0; pixel < count; ++pixel) pixels[pixel] += drawable(share * examples.inputs(row, pixel));
    return;
  }
  const auto per_byte = static_cast<float>(share / examples.pictures.per_unit);
  const std::uint8_t* bytes = examples.pictures.rows[row];
  for (Size pixel = 0; pixel < count; ++pixel) pixels[pixel] += per_byte * static_cast<float>(bytes[pixel]);
}

}  // namespace

Image image_of(const Trainer& trainer) {
  const auto& image = trainer.experiment().data.image;
  if (!image) throw Refusal("data", "its inputs are not the pixels of pictures");
  return *image;
}

double brightest_input(const Dataset& dataset) {
  // Scaled pixels are divided by the brightest of them.
  if (const double scale = dataset.input_scales().front().deviation; scale != 1) return scale;
  return std::max(1.0F, dataset.largest_value());
}

void append_picture(std::vector<float>& pixels, const Dataset& dataset, const Subset& subset, Size row) {
  const Size start = pixels.size();
  pixels.resize(start + dataset.input_scales().size());
  add_picture(&pixels[start], 1 / brightest_input(dataset), dataset.examples(), subset.origin[row]);
}

const Subset& subset_named(const Dataset& dataset, const Field& side) {
  const bool on_test = side.one_of({"train", "test"}, dataset.test().count() > 0 ? "test" : "train") == 1;
  if (on_test && dataset.test().count() == 0) side.refuse({"this data has no test rows"});
  return on_test ? dataset.test() : dataset.train();
}

Reading read_answer(const Trainer& trainer, const Pass& pass, Size row) {
  const Experiment& experiment = trainer.experiment();
  const Signals& output = pass.output();
  Reading reading{answer_of(trainer, pass, row)};
  if (experiment.data.classes == 0) return reading;
  const double absent = experiment.absent_class_target();
  for (Size unit = 0; unit < output.grid.units; ++unit) {
    const double value = drawable(output.value[output.grid.at(unit, row)]);
    reading.beliefs.push_back(std::clamp((value - absent) / (1 - absent), 0.0, 1.0));
  }
  // A single output stands for class 1.
  if (output.grid.units == 1) reading.beliefs.insert(reading.beliefs.begin(), 1 - reading.beliefs.front());
  return reading;
}

double lead_of(const Trainer& trainer, const Pass& pass, Size row, double answer) {
  const Signals& output = pass.output();
  const auto sum = [&](Size unit) -> double { return drawable(output.sum[output.grid.at(unit, row)]); };
  if (trainer.experiment().data.classes == 0) return sum(0);
  if (output.grid.units == 1) return (answer == 1 ? 1 : -1) * (sum(0) - trainer.experiment().class_threshold());
  const auto chosen = static_cast<Size>(answer);
  // The largest rival is taken out first, so that exp cannot overflow.
  double rival = -limits::kNumber, total = 0;
  for (Size unit = 0; unit < output.grid.units; ++unit) rival = unit == chosen ? rival : std::max(rival, sum(unit));
  for (Size unit = 0; unit < output.grid.units; ++unit) total += unit == chosen ? 0 : std::exp(sum(unit) - rival);
  return sum(chosen) - rival - std::log(total);
}

std::vector<std::vector<float>> unit_pictures(Trainer& trainer, std::span<const UnitRange> ranges) {
  const Dataset& dataset = trainer.dataset();
  const Size pixels = trainer.experiment().data.inputs;
  const auto exciting = most_exciting(trainer, ranges);
  std::vector<std::vector<float>> pictures;
  for (Size index = 0; index < ranges.size(); ++index) {
    const UnitRange& range = ranges[index];
    pictures.push_back(range.layer == 0 ? weight_pictures(trainer, range) : std::vector<float>(range.count * pixels));
    for (Size unit = 0; unit < exciting[index].size(); ++unit) {
      auto entries = exciting[index][unit].entries;
      // Rows that tie with the last, as all do for a dead unit, are no more exciting than those that were left out.
      if (const float last = entries.back().value; entries.size() == kExciting && last <= 0)
        std::erase_if(entries, [&](const Exciting::Entry& entry) { return entry.value == last; });
      for (const Exciting::Entry& entry : entries) {
        const double share = 1 / (brightest_input(dataset) * static_cast<double>(entries.size()));
        add_picture(&pictures.back()[unit * pixels], share, dataset.examples(), dataset.train().origin[entry.row]);
      }
    }
  }
  return pictures;
}

}  // namespace mlp
