// Applies a fitted projection.
#include "classify/projection.h"

#include "base/error.h"

namespace familiar {

Matrix Projection::apply(const MatrixView& rows) const {
  require(rows.cols() == mean.size(), "The vectors have ", rows.cols(), " dimensions and the projection takes ",
          mean.size(), ".");
  const Matrix centered = rows.rowwise() - mean;
  return dot_products(centered, directions);
}

}  // namespace familiar
