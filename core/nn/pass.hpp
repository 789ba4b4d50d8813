#pragma once

#include <deque>
#include <functional>

#include "math/product.hpp"
#include "nn/network.hpp"

namespace mlp {

/// Arithmetic still to be spent before a long job yields, in multiply-adds or their like.
using Work = std::int64_t;
inline constexpr Work kAllWork = std::numeric_limits<Work>::max();

/// More rows than this are taken in several blocks, so that memory does not depend on the batch or the data.
inline constexpr Size kBlockRows = 64;

struct UnitAddress {
  Size layer, unit;
};

/// A block of rows on its way through the network, and back. All buffers and products are laid out once.
class Pass {
 public:
  /// Without `gradient` it can only go forward. Both buffers must outlive it, and stay where they are.
  Pass(const Network& network, const float* parameters, float* gradient, Size rows, Lanes lanes);
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  ~Pass() = default;

  /// Takes the features and targets of the rows that `order` lists.
  void load(const Matrix& data, const std::uint32_t* order);
  /// Takes consecutive rows.
  void load(const Matrix& data, Size first);

  /// Calls after(signals) as each layer is done.
  template <class After = std::identity>
  void forward(After after = {}) const {
    for (const Stage& stage : stages_) {
      stage.weighted_sums.run();                 // z = W a + b
      stage.activation->forward(stage.signals);  // a = f(z)
      static_cast<void>(after(stage.signals));
    }
  }

  /// Carries the output's δ back through the layers, adding to the gradient on the way.
  void backward() const {
    for (const Stage* stage = &stages_.back();; --stage) {
      stage->gradients.run();  // error = Wᵀ δ for the layer before, and dW += δ aᵀ
      if (stage->activation->measures_distance) [[unlikely]]
        finish_distance_gradients(*stage);
      if (stage == stages_.data()) return;
      differentiate(*stage[-1].activation, stage[-1].signals);  // δ = error · f′(z)
    }
  }

  [[nodiscard]] Size rows() const { return inputs_.grid.rows; }
  [[nodiscard]] Lanes lanes() const { return inputs_.grid.lanes; }
  /// What `forward` costs; `backward` costs about twice as much.
  [[nodiscard]] Work work() const { return work_; }
  /// The features, as the `value` of a layer before the first.
  [[nodiscard]] const Signals& inputs() const { return inputs_; }
  [[nodiscard]] const Signals& layer(Size index) const { return stages_[index].signals; }
  [[nodiscard]] const Signals& output() const { return stages_.back().signals; }
  [[nodiscard]] const Activation& output_activation() const { return *stages_.back().activation; }
  /// Laid out as the output is.
  [[nodiscard]] const float* targets() const { return targets_; }
  /// One for each output of each row, and zero in the padding.
  [[nodiscard]] const float* presence() const { return presence_; }

 private:
  struct Stage {
    const Layer* layer;
    const Activation* activation;
    Signals signals;
    Products weighted_sums, gradients;
  };

  float* allocate(Size floats, float fill = 0);
  float* allocate_values(const Grid& grid);
  void add_stage(const Layer& layer);
  void plan_forward(Stage& stage, const Signals& before, Size piece) const;
  void plan_backward(Stage& stage, const Signals& before, Size piece) const;
  void finish_distance_gradients(const Stage& stage) const;
  template <class RowAt>
  void gather(RowAt row_at);

  const float* parameters_;
  float* gradient_;
  std::deque<Buffer> buffers_;
  Signals inputs_{};
  float* targets_ = nullptr;
  float* presence_ = nullptr;
  std::vector<Stage> stages_;
  Work work_ = 0;
};

/// What taking one row forward costs.
Work work_per_row(const Network& network);

/// The layout in which `rows` rows train faster. It depends on nothing but the shape.
Lanes lanes_for_training(const Network& network, Size rows);

/// Forward passes over any number of rows, a block at a time, with rows in the lanes.
class Sweep {
 public:
  /// The outputs of `silenced` units are taken as zero.
  Sweep(const Network& network, const Buffer& parameters, std::vector<UnitAddress> silenced = {})
      : network_(&network), parameters_(parameters.data()), silenced_(std::move(silenced)) {}

  /// The block of `data` that starts at row `first`, taken forward.
  const Pass& block_at(const Matrix& data, Size first);

  /// Calls visit(pass, first row) for each block.
  template <class Visit>
  void over(const Matrix& data, Visit visit) {
    for (Size first = 0; first < data.shape(0); first += kBlockRows) visit(block_at(data, first), first);
  }

 private:
  const Network* network_;
  const float* parameters_;
  std::vector<UnitAddress> silenced_;
  std::vector<std::unique_ptr<Pass>> passes_;
};

}  // namespace mlp
