// Turns a float graph into a fixed-point model.
#pragma once

#include "convert/graph.h"
#include "nn/model.h"

namespace familiar::convert {

/// Chooses what one step of each 16-bit activation is worth, from the graph's values on test cards, and rounds the
/// weights to 8 or 16 bits. Fails with `invalid-model` if the weights cannot be brought within the kernels' range.
nn::Model quantize(const Graph& graph, bool tolerates_bytes);

}  // namespace familiar::convert
