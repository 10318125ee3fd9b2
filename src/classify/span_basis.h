// Finds an orthonormal basis of the space that some rows span, without singular values.
#pragma once

#include "classify/products.h"

namespace familiar {

/// Orthonormal rows Q for which Q' Q = A^+ A, from a rank-revealing QR factorization. A row counts as dependent when
/// it lies closer to the span of the others than `kRankTolerance` times the larger of `scale` and the longest row.
DoubleMatrix span_basis(const DoubleView& rows, double scale = 0);

}  // namespace familiar
