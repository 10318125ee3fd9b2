// Checks that the engine's SIMD computes rightly. Some have not: iOS 16.4 returned wrong results without any error.
#pragma once

#include "nn/kernels/kernels.h"

namespace familiar::nn {

/// Runs a tiny network that uses every kernel, and returns a hash of its output.
std::uint32_t known_answer_hash(Products products);

/// Fails with `broken-simd` unless `hash` is what a sound engine gives.
void check_known_answer(Products products, std::uint32_t hash);

}  // namespace familiar::nn
