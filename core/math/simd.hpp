#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "base/size.hpp"

namespace mlp {

// WebAssembly's width. Native builds use it too, so that their tests cover the shapes that ship.
inline constexpr Size kLanes = 4;
using Vec = xsimd::make_sized_batch_t<float, kLanes>;
using IntVec = xsimd::make_sized_batch_t<std::int32_t, kLanes>;

constexpr Size vectors_for(Size count) { return (count + kLanes - 1) / kLanes; }
constexpr Size padded(Size count) { return vectors_for(count) * kLanes; }

inline Vec load(const float* from) { return Vec::load_unaligned(from); }
inline void store(float* to, Vec value) { value.store_unaligned(to); }

/// A constant that is read from memory, which is one instruction. V8 builds a vector literal with three, on every
/// call, and that shows on a layer of one vector. The variable is not const so that no compiler folds it back.
template <float Value>
constinit inline float stored_constant = Value;  // NOLINT(bugprone-dynamic-static-initializers): it is constinit.

template <float Value>
Vec constant() {
  return {stored_constant<Value>};
}

/// Calls visit(offset) for each vector of `size` floats. There must be at least one, which spares a test.
template <class Visit>
void each_vector(Size size, Visit visit) {
  Size at = 0;
  do {
    visit(at);
  } while ((at += kLanes) < size);
}

inline void copy_vectors(const float* from, Size size, float* to) {
  each_vector(size, [&](Size at) { store(to + at, load(from + at)); });
}

/// `value` where the condition holds, otherwise zero.
inline Vec keep_if(Vec::batch_bool_type condition, Vec value) { return xsimd::bitwise_cast(condition) & value; }

/// Zero where the condition holds, otherwise `value`.
inline Vec zero_if(Vec::batch_bool_type condition, Vec value) {
  return xsimd::bitwise_andnot(value, xsimd::bitwise_cast(condition));
}

/// WebAssembly cannot flush denormal numbers, which many processors multiply a hundred times slower. The
/// product of two values at least this large is still normal, and smaller ones cannot move a weight.
inline constexpr float kTiny = 1e-17F;

inline Vec flush_tiny(Vec value) { return zero_if(xsimd::abs(value) < constant<kTiny>(), value); }

}  // namespace mlp
