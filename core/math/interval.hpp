#pragma once

namespace mlp {

struct Interval {
  double low, high;
};

}  // namespace mlp
