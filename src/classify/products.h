// Dense matrix products. Eigen's kernels are large, so each precision is instantiated once, behind these functions.
#pragma once

#include "base/linear_algebra.h"

namespace familiar {

using DoubleMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using DoubleView = Eigen::Ref<const DoubleMatrix>;
using DoubleVector = Eigen::RowVectorXd;

/// Batches are cut to this many rows: enough for a product to run at full speed, and few enough to bound its result.
constexpr Index kRowsAtOnce = 256;

/// Fails with `limit-exceeded` if a square matrix of this size is too large to factor: past 4,096 that takes many
/// minutes.
void require_factorable(Index size);

/// A B': the dot product of each row of `a` with each row of `b`.
Matrix dot_products(const MatrixView& a, const MatrixView& b);

/// A B', in double.
DoubleMatrix times_transposed(const DoubleView& a, const DoubleView& b);

/// A B.
DoubleMatrix times(const DoubleView& a, const DoubleView& b);

/// A A': the dot products among the rows. The result must be factorable, as must that of `scatter`.
DoubleMatrix gram(const DoubleView& rows);

/// A' A: the sum of each row's outer product with itself.
DoubleMatrix scatter(const DoubleView& rows);

DoubleMatrix transposed(const DoubleView& a);
DoubleMatrix to_double(const MatrixView& a);
Matrix to_float(const DoubleView& a);

DoubleVector mean_row(const DoubleView& rows);

/// Each row scaled to unit length. A zero row stays zero.
DoubleMatrix unit_rows(DoubleMatrix rows);

}  // namespace familiar
