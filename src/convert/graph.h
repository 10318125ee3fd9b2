// A network in floats, between the TFLite file and the pack.
#pragma once

#include <vector>

#include "base/linear_algebra.h"
#include "nn/geometry.h"

namespace familiar::convert {

/// How a network wants its pixels: `(byte - center) / range`.
struct Normalization {
  float center = 0;
  float range = 1;
};

struct Node : nn::Geometry {
  Matrix weights;  ///< A row for each output channel, in the order of `Geometry::fan_in`.
  Vector biases;
  Vector slopes;  ///< PReLU's.
};

struct Graph {
  int input_side = 0;
  Normalization normalization;
  std::vector<Node> nodes;
  /// Each output is these nodes' tensors end to end.
  std::vector<std::vector<int>> outputs;

  /// Appends a node whose `side` follows from its input, and returns its index.
  int add(const nn::Geometry& geometry) {
    Node& node = nodes.emplace_back();
    static_cast<nn::Geometry&>(node) = geometry;
    node.side = node.side_for(node.input == nn::kNoLayer ? input_side : nodes[node.input].side);
    return static_cast<int>(nodes.size()) - 1;
  }
};

}  // namespace familiar::convert
