#include "data/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "data/digits.hpp"
#include "data/gaps.hpp"
#include "data/split.hpp"

namespace mlp {
namespace {

using Order = std::vector<std::uint32_t>;

std::shared_ptr<const Examples> generate(const DataSpec& data, std::uint64_t seed) {
  if (data.is_digits()) return digits::first(data.count - data.test_count(), data.test_count());
  auto examples = std::make_shared<Examples>(zero_table(data.count, data.inputs), std::vector<double>(data.count));
  Random random(seed, Stream::data);
  for (Size index = 0; index < data.count; ++index) {
    const Sample sample = data.generator->draw({random, index, data.count, data.noise, data.formula.get()});
    examples->inputs(index, 0) = sample.x1;
    if (data.inputs > 1) examples->inputs(index, 1) = sample.x2;
    examples->targets[index] = sample.target;
  }
  return examples;
}

/// Gives that share of the training rows another class, chosen at random. More noise changes the same rows, and more.
std::shared_ptr<const Examples> with_label_noise(Examples examples, const DataSpec& data, const Order& train,
                                                 std::uint64_t seed) {
  Random random(seed, Stream::labels);
  Order places(train.size());
  random.permute(places);
  places.resize(static_cast<Size>(std::round(data.label_noise * static_cast<double>(train.size()))));
  const auto classes = static_cast<double>(data.classes);
  for (const std::uint32_t place : places) {
    double& label = examples.targets[train[place]];
    label = std::fmod(label + std::floor(random.between(1, classes)), classes);
  }
  return std::make_shared<Examples>(std::move(examples));
}

/// The mean and population deviation of each column over `rows`; a constant column keeps its scale.
std::vector<Scale> measure_columns(const double* values, Size columns, const Order& rows) {
  // Measured from the first row, so that a constant column comes to exactly zero.
  const double* first = values + rows.front() * columns;
  const auto count = static_cast<double>(rows.size());
  std::vector<Scale> scales(columns, {0, 0});
  for (const std::uint32_t row : rows) {
    for (Size c = 0; c < columns; ++c) scales[c].mean += values[row * columns + c] - first[c];
  }
  for (Size c = 0; c < columns; ++c) scales[c].mean = first[c] + scales[c].mean / count;
  for (const std::uint32_t row : rows) {
    for (Size c = 0; c < columns; ++c) {
      const double distance = values[row * columns + c] - scales[c].mean;
      scales[c].deviation += distance * distance;
    }
  }
  for (Scale& scale : scales) scale.deviation = scale.deviation > 0 ? std::sqrt(scale.deviation / count) : 1;
  return scales;
}

/// Pixels are scaled together, by the brightest of those rows, so that a picture stays a picture and black stays zero.
Scale scale_of_pixels(const Examples& examples, const Order& rows) {
  double brightest = 0;
  const Size columns = examples.inputs.shape(1);
  for (const std::uint32_t row : rows) {
    if (examples.are_pictures()) {
      const std::uint8_t byte = std::ranges::max(std::span(examples.pictures.rows[row], columns));
      brightest = std::max(brightest, byte / examples.pictures.per_unit);
      continue;
    }
    for (Size column = 0; column < columns; ++column)
      brightest = std::max(brightest, std::abs(examples.inputs(row, column)));
  }
  return {0, brightest > 0 ? brightest : 1};
}

constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

/// For each of `count` rows, its place in `order`. With it a large table is read from front to back, which is
/// several times faster than in shuffled order.
Order places_in(const Order& order, Size count) {
  Order places(count, kAbsent);
  for (std::uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

[[noreturn]] void refuse_overflow(const std::string& path, Size row) {
  throw Refusal(text({path, "[", std::to_string(row), "]"}),
                "is too large for float32 once it is scaled and its features are computed");
}

}  // namespace

Dataset::Dataset(const DataSpec& data, std::uint64_t seed, Encoding encoding)
    : examples_(data.table ? data.table : generate(data, seed)),
      encoding_(std::move(encoding)),
      input_scales_(data.inputs) {
  auto [train, validation, test] = split_rows(data, *examples_, seed);
  train_.origin = std::move(train);
  validation_.origin = std::move(validation);
  if (!data.hides_test) test_.origin = std::move(test);
  for (const Scale& scale : std::span(data.scales).first(data.scales.empty() ? 0 : data.inputs))
    means_.push_back(scale.mean);
  if (has_gaps(examples_->inputs)) {
    means_ = input_means();
    examples_ = std::make_shared<Examples>(filled(examples_->inputs, means_), examples_->targets);
  }
  if (data.label_noise > 0) examples_ = with_label_noise(*examples_, data, train_.origin, seed);
  if (data.standardize && !data.scales.empty()) {
    std::copy_n(data.scales.begin(), data.inputs, input_scales_.begin());
    if (data.classes == 0) target_scale_ = data.scales.back();
  } else if (data.standardize && data.image) {
    std::ranges::fill(input_scales_, scale_of_pixels(*examples_, train_.origin));
    if (data.classes == 0) target_scale_ = measure_columns(examples_->targets.data(), 1, train_.origin).front();
  } else if (data.standardize) {
    const Order places = places_in(train_.origin, data.count);
    Order rows;
    for (std::uint32_t row = 0; row < data.count; ++row) {
      if (places[row] != kAbsent) rows.push_back(row);
    }
    input_scales_ = measure_columns(examples_->inputs.data(), data.inputs, rows);
    if (data.classes == 0) target_scale_ = measure_columns(examples_->targets.data(), 1, rows).front();
  }
  for (Subset* subset : {&train_, &validation_, &test_}) fill(*subset, data.classes > 0);
}

std::vector<double> Dataset::input_means() const {
  return means_.empty() ? column_means(*examples_, train_.origin) : means_;
}

std::vector<float> Dataset::balancing_weights(Size classes) const {
  std::vector<double> counts(classes);
  for (const std::uint32_t row : train_.origin) ++counts[static_cast<Size>(examples_->targets[row])];
  const auto present = classes - static_cast<Size>(std::ranges::count(counts, 0));
  const double even = static_cast<double>(train_.count()) / static_cast<double>(present);
  std::vector<float> weights(classes, 1);
  for (Size label = 0; label < classes; ++label) {
    if (counts[label] > 0) weights[label] = static_cast<float>(even / counts[label]);
  }
  return weights;
}

/// It takes the first pixel's deviation for all, and no mean: that is how pixels are scaled.
Rows Dataset::encode_pictures(const Order& order) const {
  Rows rows{.numbers = zero_matrix(order.size(), padded(encoding_.outputs)), .pixels = input_scales_.size()};
  for (const std::uint32_t row : order) rows.pictures.push_back(examples_->pictures.rows[row]);
  for (Size byte = 0; byte < rows.levels.size(); ++byte) {
    const double input = static_cast<double>(byte) / examples_->pictures.per_unit;
    rows.levels[byte] = static_cast<float>(input / input_scales_.front().deviation);
  }
  return rows;
}

void Dataset::fill(Subset& subset, bool has_classes) {
  subset.rows = examples_->are_pictures()
                    ? encode_pictures(subset.origin)
                    : Rows{encode(examples_->inputs, subset.origin, "data.inputs", Undefined::refused)};
  Matrix& numbers = subset.rows.numbers;
  for (Size row = 0; row < subset.count(); ++row) {
    const double target = examples_->targets[subset.origin[row]];
    float* wanted = &numbers(row, numbers.shape(1) - padded(encoding_.outputs));
    if (!has_classes) {
      if (std::abs(target_scale_.apply(target)) > limits::kNumber) refuse_overflow("data.targets", subset.origin[row]);
      wanted[0] = static_cast<float>(target_scale_.apply(target));
      continue;
    }
    // A single output stands for class 1.
    const Size first_class = encoding_.outputs == 1 ? 1 : 0;
    for (Size unit = 0; unit < encoding_.outputs; ++unit) {
      wanted[unit] = static_cast<Size>(target) == first_class + unit ? 1.0F : encoding_.absent_class_target;
    }
  }
  Vec largest(std::max(largest_value_, subset.rows.levels.back()));
  for (Size at = 0; at < numbers.size(); at += kLanes)
    largest = xsimd::max(largest, xsimd::abs(load(numbers.data() + at)));
  largest_value_ = xsimd::reduce_max(largest);
}

Matrix Dataset::encode(const Table& inputs, const std::string& path, Undefined undefined) const {
  Order order(inputs.shape(0));
  std::iota(order.begin(), order.end(), 0U);
  if (has_gaps(inputs)) return encode(filled(inputs, input_means()), order, path, undefined);
  return encode(inputs, order, path, undefined);
}

Matrix Dataset::encode(const Table& inputs, const Order& order, const std::string& path, Undefined undefined) const {
  const Size columns = input_scales_.size();
  const Size count = encoding_.features.size();
  Matrix rows = zero_matrix(order.size(), padded(count) + padded(encoding_.outputs));
  if (order.empty()) return rows;
  const Order places = places_in(order, inputs.shape(0));
  std::vector<Size> read_by_formulas;
  for (const Feature& feature : encoding_.features) {
    if (feature.derived) std::ranges::copy(feature.derived->variables(), std::back_inserter(read_by_formulas));
  }
  std::vector<double> scaled(columns);
  for (Size row = 0; row < places.size(); ++row) {
    if (places[row] == kAbsent) continue;
    const double* raw = inputs.data() + row * columns;
    float* encoded = rows.data() + places[row] * rows.shape()[1];
    for (const Size column : read_by_formulas) scaled[column] = input_scales_[column].apply(raw[column]);
    for (const Feature& feature : encoding_.features) {
      const double value = feature.derived ? feature.derived->at(scaled.data())
                                           : input_scales_[feature.column].apply(raw[feature.column]);
      if (!(std::abs(value) <= limits::kNumber)) [[unlikely]] {
        if (!feature.derived || std::isfinite(value)) refuse_overflow(path, row);
        if (undefined == Undefined::refused) feature.refuse_row(path, row, scaled.data());
      }
      *encoded++ = static_cast<float>(value);
    }
  }
  return rows;
}

}  // namespace mlp
