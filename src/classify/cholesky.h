// Inverts positive definite matrices through their Cholesky factor.
#pragma once

#include <optional>

#include "classify/products.h"

namespace familiar {

/// The lower triangular W for which W (A + shift I) W' = I, so that W' W is the inverse of A + shift I. Empty if that
/// matrix is singular to working precision.
std::optional<DoubleMatrix> inverse_cholesky_factor(DoubleMatrix symmetric, double shift);

}  // namespace familiar
