// Rewrites a graph into one that computes the same in fewer passes over memory.
#pragma once

#include "convert/graph.h"

namespace familiar::convert {

/// Moves additions, activations and paddings into the nodes beside them, and multiplies out two linear pointwise
/// convolutions in a row wherever their product is the smaller.
Graph fuse(Graph graph);

}  // namespace familiar::convert
