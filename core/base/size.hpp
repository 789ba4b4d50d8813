#pragma once

#include <cstddef>

namespace mlp {

using Size = std::size_t;

}  // namespace mlp
