// How a layer is wired and which pixels it reads, whatever the format of its numbers.
#pragma once

#include <cstdint>

namespace familiar::nn {

enum class Operator : std::uint8_t {
  kPicture,      ///< The first layer and no other: the RGBA input as three channels. Only convolutions read it.
  kConvolution,  ///< Dense, with no border of its own: a picture or a copy before it provides one.
  kDepthwise,
  kMaxPool,  ///< With no border.
  kResize,   ///< Bilinear, with half-pixel centers, to `stride` times the side.
  kCopy,     ///< Adds a border or zero channels, and carries an addition or an activation that nothing else can.
};

enum class Activation : std::uint8_t { kNone, kRelu, kPrelu };

constexpr int kNoLayer = -1;

/// A layer's output is `activation(operator(input) + residual)`: a square, channel-last tensor.
struct Geometry {
  Operator op = Operator::kCopy;
  Activation activation = Activation::kNone;
  int input = kNoLayer;     ///< The index of an earlier layer.
  int residual = kNoLayer;  ///< The same. It may have fewer channels than the output. Depthwise layers have none.
  int kernel = 1;
  int stride = 1;
  int border_before = 0;  ///< Zero pixels above and to the left of the input.
  int border_after = 0;   ///< Zero pixels below and to the right.
  int side = 0;           ///< Of the output.
  int channels = 0;       ///< Of the output.

  [[nodiscard]] bool has_weights() const { return op == Operator::kConvolution || op == Operator::kDepthwise; }
  [[nodiscard]] bool is_pointwise() const { return op == Operator::kConvolution && kernel == 1 && stride == 1; }

  /// The output's side for an input of this side, or 0 if the kernel does not fit.
  [[nodiscard]] int side_for(int input_side) const {
    if (op == Operator::kResize) return input_side * stride;
    const int travel = border_before + input_side + border_after - kernel;
    return travel < 0 ? 0 : travel / stride + 1;
  }

  /// How many weights each output channel has, ordered by kernel row, kernel column and input channel.
  [[nodiscard]] int fan_in(int input_channels) const {
    return kernel * kernel * (op == Operator::kConvolution ? input_channels : 1);
  }
};

}  // namespace familiar::nn
