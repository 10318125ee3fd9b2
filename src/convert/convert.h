// Converts a TFLite file into a pack.
#pragma once

#include <string>

#include "base/bytes.h"
#include "convert/graph.h"

namespace familiar::convert {

struct Options {
  /// What `nn::Network::identity` will return.
  std::string identity;
  Normalization normalization;
  /// See `nn::Model::tolerates_bytes`.
  bool tolerates_bytes = false;
  /// If not empty, the first output keeps only these of its values, in this order. It must come straight from a
  /// convolution of one pixel.
  std::vector<int> kept_values;
};

struct Conversion {
  Bytes pack;
  int input_side = 0;
  /// Of the first output.
  int output_size = 0;
  /// The least cosine between the first output of the pack and of the float network, on test cards that the scales
  /// were not chosen on, in the coarsest arithmetic that the pack allows.
  float fidelity = 0;
};

/// Fails with `invalid-model`, naming the cause, if the engine cannot run the file.
Conversion convert(ByteView tflite, const Options& options);

}  // namespace familiar::convert
