// Measures how large a network's values get.
#pragma once

#include "convert/graph.h"

namespace familiar::convert {

/// For each channel of a node's tensor, over the test cards.
struct Extent {
  Vector peak;  ///< As in `Evaluation::peaks`.
  Vector mean;
  Vector mean_square;
};

/// One for each node. Fails with `invalid-model` if a value overflows.
std::vector<Extent> survey(const Graph& graph);

}  // namespace familiar::convert
