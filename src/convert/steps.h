// Chooses what one step of each 16-bit activation is worth.
#pragma once

#include "convert/survey.h"

namespace familiar::convert {

/// For each node, the worth of a step in each of its channels: coarse enough that its values and the weights that make
/// them fit the kernels' ranges. Fails with `invalid-model` if there is no such choice.
/// `for_bytes` says that the activations will also be rounded to 8 bits.
std::vector<Vector> choose_steps(const Graph& graph, const std::vector<Extent>& extents, bool for_bytes);

/// A node's weights for an input that is counted in these steps.
Matrix weights_per_step(const Node& node, const Vector& input_steps);

}  // namespace familiar::convert
