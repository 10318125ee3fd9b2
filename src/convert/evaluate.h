// Runs a graph in plain floats: to measure its tensors for the converter, and as the oracle for the kernels.
#pragma once

#include "base/bytes.h"
#include "convert/graph.h"

namespace familiar::convert {

struct Evaluation {
  /// For each node, a row for each pixel.
  std::vector<Matrix> tensors;
  /// For each node and channel, the largest magnitude that the 16-bit kernel has to hold on its way to the output.
  std::vector<Vector> peaks;
  std::vector<Vector> outputs;
};

Evaluation evaluate(const Graph& graph, ByteView rgba);

}  // namespace familiar::convert
