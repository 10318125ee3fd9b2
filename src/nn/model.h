// A network in fixed point, as a pack holds it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "nn/geometry.h"

namespace familiar::nn {

// Every activation is a 16-bit integer. The converter chose what one step is worth in each channel and folded that
// into the weights, so the layers below map integers to integers and only the outputs have scales.

/// The kernels hold weights as 16-bit fractions, so a weight's magnitude must stay under these.
constexpr float kConvolutionWeightLimit = 16;
constexpr float kDepthwiseWeightLimit = 1;

/// A picture layer gives `kPictureGain * byte + bias`.
constexpr int kPictureGain = 128;

struct Layer : Geometry {
  /// A weight is its output channel's gain times its level. A pack stores the levels in 8 bits if they all fit.
  std::vector<std::int16_t> levels;
  std::vector<float> gains;
  /// One for each output channel of a picture or a layer with weights.
  std::vector<std::int16_t> biases;
  /// PReLU's, one for each output channel.
  std::vector<float> slopes;
};

/// A part of an output: one layer's tensor, times a scale for each channel.
struct OutputPart {
  int layer = kNoLayer;
  std::vector<float> scales;
};

struct Model {
  std::string identity;
  int input_side = 0;
  /// Whether the wide pointwise layers may round their inputs to 8 bits, where that is faster.
  bool tolerates_bytes = false;
  std::vector<Layer> layers;
  /// Each output is its parts end to end.
  std::vector<std::vector<OutputPart>> outputs;
};

}  // namespace familiar::nn
