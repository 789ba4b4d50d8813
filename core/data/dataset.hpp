#pragma once

#include "data/data_spec.hpp"
#include "data/features.hpp"
#include "nn/rows.hpp"

namespace mlp {

/// One part of the split.
struct Subset {
  /// Where each row stands among the examples.
  std::vector<std::uint32_t> origin;
  Rows rows;

  [[nodiscard]] Size count() const { return origin.size(); }
};

/// How an example becomes a row for the network.
struct Encoding {
  std::vector<Feature> features;
  Size outputs = 1;
  /// The target of an output whose class the row is not in. It is 1 for the row's own class.
  float absent_class_target = 0;
};

/// What becomes of a row on which a feature, such as log(x1), is not finite. A plot reaches beyond the data, and keeps
/// it.
enum class Undefined : std::uint8_t { refused, kept };

/// An experiment's data: drawn, split and encoded.
class Dataset {
 public:
  Dataset(const DataSpec& data, std::uint64_t seed, Encoding encoding = {});

  /// Encodes inputs in the user's units, leaving the targets at zero. Refuses rows that leave float32.
  [[nodiscard]] Matrix encode(const Table& inputs, const std::string& path,
                              Undefined undefined = Undefined::refused) const;

  /// Their gaps are filled. With label noise, the training rows have their changed labels here.
  [[nodiscard]] const Examples& examples() const { return *examples_; }
  [[nodiscard]] const Subset& train() const { return train_; }
  [[nodiscard]] const Subset& validation() const { return validation_; }
  [[nodiscard]] const Subset& test() const { return test_; }
  [[nodiscard]] const std::vector<Scale>& input_scales() const { return input_scales_; }
  /// What a gap in each input counts as: its mean in the table's `scales`, or else over the training rows.
  [[nodiscard]] std::vector<double> input_means() const;
  [[nodiscard]] Scale target_scale() const { return target_scale_; }
  /// n / (k · n of the class) for each class, over the training rows and the k classes that they have.
  [[nodiscard]] std::vector<float> balancing_weights(Size classes) const;
  /// The largest size of any feature or target, as the network sees them.
  [[nodiscard]] float largest_value() const { return largest_value_; }

 private:
  [[nodiscard]] Matrix encode(const Table& inputs, const std::vector<std::uint32_t>& order, const std::string& path,
                              Undefined undefined) const;
  [[nodiscard]] Rows encode_pictures(const std::vector<std::uint32_t>& order) const;
  void fill(Subset& subset, bool has_classes);

  std::shared_ptr<const Examples> examples_;
  Encoding encoding_;
  std::vector<Scale> input_scales_;
  /// Empty for data with no gaps and no `scales`, which seldom needs them.
  std::vector<double> means_;
  Scale target_scale_;
  Subset train_, validation_, test_;
  float largest_value_ = 0;
};

}  // namespace mlp
