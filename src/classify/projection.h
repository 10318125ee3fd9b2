// A fitted linear projection, as PCA, LDA and SDA give.
#pragma once

#include "classify/products.h"

namespace familiar {

struct Projection {
  Vector mean;
  /// A direction a row, each of unit length, the strongest first.
  Matrix directions;
  /// Of each direction: the variance for PCA, and the generalized eigenvalue, between 0 and 1, for LDA and SDA.
  Vector eigenvalues;

  /// The coordinates of each row, less the mean, along the directions.
  [[nodiscard]] Matrix apply(const MatrixView& rows) const;
};

}  // namespace familiar
