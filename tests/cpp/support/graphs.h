// Builds small networks with seeded random weights.
#pragma once

#include <random>
#include <span>

#include "convert/graph.h"

namespace familiar {

class GraphBuilder {
 public:
  GraphBuilder(int input_side, unsigned seed, int border = 0) : random_(seed) {
    graph.input_side = input_side;
    graph.normalization = {.center = 127.5, .range = 128};
    graph.add({.op = nn::Operator::kPicture, .border_after = border, .channels = 3});
  }

  /// Appends a node and makes it the output. By default it reads the last node and keeps its channels.
  int add(nn::Geometry geometry) {
    if (geometry.input == nn::kNoLayer) geometry.input = static_cast<int>(graph.nodes.size()) - 1;
    const int input_channels = graph.nodes[geometry.input].channels;
    if (geometry.channels == 0) geometry.channels = input_channels;
    const int index = graph.add(geometry);
    convert::Node& node = graph.nodes[index];
    if (node.has_weights()) {
      const int fan_in = node.fan_in(input_channels);
      node.weights = draw(node.channels, fan_in, std::sqrt(3.0F / fan_in));
      node.biases = draw(1, node.channels, 0.3);
    }
    if (node.activation == nn::Activation::kPrelu) node.slopes = draw(1, node.channels, 3);
    graph.outputs = {{index}};
    return index;
  }

  convert::Graph graph;

 private:
  Matrix draw(int rows, int columns, float largest) {
    Matrix values(rows, columns);
    for (float& value : std::span(values.data(), values.size()))
      value = std::uniform_real_distribution(-largest, largest)(random_);
    return values;
  }

  std::mt19937 random_;
};

}  // namespace familiar
