#pragma once

#include "nn/network.hpp"
#include "nn/operations/operation.hpp"
#include "nn/rows.hpp"

namespace mlp {

/// Arithmetic still to be spent before a long job yields, in multiply-adds or their like.
using Work = std::int64_t;
inline constexpr Work kAllWork = std::numeric_limits<Work>::max();

/// More rows than this are taken in several blocks, so that memory does not depend on the batch or the data.
inline constexpr Size kBlockRows = 64;

struct UnitAddress {
  Size layer, unit;
};

/// A block of rows on its way through the network, and back. The operations of each layer plan it once.
class Pass {
 public:
  /// Without `gradient` it can only go forward. Both buffers must outlive it, and stay where they are.
  /// The outputs of `silenced` units are taken as zero. One that is made `for_pictures` takes nothing else, is several
  /// times faster on them, and has no values for its inputs. To go backward it needs units in its lanes.
  Pass(const Network& network, const float* parameters, float* gradient, Size rows, Lanes lanes, Mode mode,
       std::span<const UnitAddress> silenced = {}, bool for_pictures = false);
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  ~Pass() = default;

  /// Takes the features and targets of the rows that `order` lists.
  void load(const Rows& data, const std::uint32_t* order);
  /// Takes consecutive rows. A matrix is laid out as the `numbers` of rows that are not pictures.
  void load(const Rows& data, Size first);
  void load(const Matrix& data, Size first);

  void forward() const { forward_.run(); }
  /// Turns the output's error into its δ, for a loss that does not give δ itself.
  void differentiate_output() const { output_backward_.run(); }
  /// Carries the output's δ back through the layers, adding to the gradient on the way.
  void backward() const { backward_.run(); }

  [[nodiscard]] Size rows() const { return inputs_.grid.rows; }
  [[nodiscard]] bool is_for_pictures() const { return nonzeros_.has_value(); }
  [[nodiscard]] Lanes lanes() const { return inputs_.grid.lanes; }
  /// What `forward` costs; `backward` costs about twice as much.
  [[nodiscard]] Work work() const { return work_; }
  /// The features, as the `value` of a layer before the first.
  [[nodiscard]] const Signals& inputs() const { return inputs_; }
  /// The tensors around a layer's activation. A norm comes before them, and dropout and a skip after.
  [[nodiscard]] const Signals& layer(Size index) const { return layers_[index].signals; }
  /// What a layer is given, and what it hands on.
  [[nodiscard]] const Tensor& input_of(Size index) const { return layers_[index].input; }
  [[nodiscard]] const Tensor& output_of(Size index) const { return *layers_[index].output; }
  /// One of a layer's tensors by the name that its operation gave it, or null.
  [[nodiscard]] const Tensor* tensor(Size index, std::string_view name) const;
  [[nodiscard]] const Signals& output() const { return *output_; }
  [[nodiscard]] const Activation& output_activation() const { return *output_activation_; }
  /// Laid out as the output is.
  [[nodiscard]] const float* targets() const { return targets_.data(); }
  /// How much each output of each row counts in the loss, and zero in the padding. It is 1 until `weigh` is called.
  [[nodiscard]] const float* mask() const { return mask_.data(); }
  /// Gives each of the loaded rows the weight of its class.
  void weigh(std::span<const float> class_weights) const;

  TrainingStep step;

 private:
  template <class RowAt>
  void gather(RowAt row_at, Size features);
  void load_pictures(const Rows& data, std::span<const std::uint32_t> order);

  Program forward_, output_backward_, backward_;
  Buffer features_, targets_;
  mutable Buffer mask_;
  Tensor input_tensor_;
  std::optional<Nonzeros> nonzeros_;
  std::vector<const std::uint8_t*> pictures_;
  Signals inputs_{};
  std::vector<LayerPass> layers_;
  const Signals* output_;
  const Activation* output_activation_;
  Work work_ = 0;
};

/// Whether these are pictures that the network's first layer can take as lists of their pixels that are not zero.
bool skips_blank_pixels(const Network& network, const Rows& rows);

/// What taking one row forward costs.
Work work_per_row(const Network& network);

/// The layout in which `rows` rows train faster. It depends on nothing but the shape.
Lanes lanes_for_training(const Network& network, Size rows);

/// Forward passes in scoring mode over any number of rows, a block at a time, with rows in the lanes.
class Inference {
 public:
  /// The outputs of `silenced` units are taken as zero.
  Inference(const Network& network, const Buffer& parameters, std::vector<UnitAddress> silenced = {})
      : network_(&network), parameters_(parameters.data()), silenced_(std::move(silenced)) {}

  /// The block of `data` that starts at row `first`, taken forward.
  const Pass& block_at(const Rows& data, Size first);
  const Pass& block_at(const Matrix& data, Size first);

  /// Calls visit(pass, first row) for each block.
  template <class Visit>
  void over(const Rows& data, Visit visit) {
    for (Size first = 0; first < data.count(); first += kBlockRows) visit(block_at(data, first), first);
  }
  template <class Visit>
  void over(const Matrix& data, Visit visit) {
    for (Size first = 0; first < data.shape(0); first += kBlockRows) visit(block_at(data, first), first);
  }

 private:
  Pass& pass_for(Size rows_left, bool for_pictures);

  const Network* network_;
  const float* parameters_;
  std::vector<UnitAddress> silenced_;
  std::vector<std::unique_ptr<Pass>> passes_;
};

}  // namespace mlp
