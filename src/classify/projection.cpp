// Applies a fitted projection.
#include "classify/projection.h"

#include "classify/checks.h"

namespace familiar {

Matrix Projection::apply(const MatrixView& rows) const {
  require_dimension("vectors", rows, mean.size());
  if (rows.rows() == 0) return Matrix::Zero(0, directions.rows());
  const Matrix centered = rows.rowwise() - mean;
  return dot_products(centered, directions);
}

}  // namespace familiar
