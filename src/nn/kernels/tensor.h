// The tensors that the kernels read and write.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "nn/geometry.h"

namespace familiar::nn {

/// Channels in one vector. Kernels work on such blocks.
constexpr int kBlock = 8;

/// Pixels that a convolution computes at once. It writes whole tiles, so each tensor is followed by spare pixels.
constexpr int kTile = 4;

constexpr int round_up(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

/// Values from one pixel of a layer's output to the next. The channels that fill up the last block hold zeros.
constexpr int pitch_of(const Geometry& layer) {
  return layer.op == Operator::kPicture ? layer.channels : round_up(layer.channels, kBlock);
}

/// A square, channel-last tensor in memory that it does not own.
struct Tensor {
  std::int16_t* data = nullptr;
  int side = 0;
  int pitch = 0;

  [[nodiscard]] std::int16_t* pixel(int index) const { return data + index * pitch; }
  [[nodiscard]] std::int16_t* pixel(int y, int x) const { return pixel(y * side + x); }
};

/// The nearest level that both signs can reach.
inline std::int16_t to_level(float value) {
  return static_cast<std::int16_t>(std::clamp<float>(std::nearbyint(value), -INT16_MAX, INT16_MAX));
}

/// A number between -1 and 1 as `simd::times_fraction` takes it.
inline std::int16_t to_fraction(float value) { return to_level(value * 32768); }

}  // namespace familiar::nn
