// The Cholesky factor of a Gram matrix whose vectors come and go, updated in quadratic time.
#pragma once

#include "classify/products.h"

namespace familiar {

class ActiveCholesky {
 public:
  /// Adds a unit vector, given its dot products with the present ones. If it lies in their span, returns false and
  /// changes nothing.
  bool append(DoubleVector dots);

  void remove(Index position);

  /// The x for which G x = b.
  [[nodiscard]] DoubleVector solve(DoubleVector b) const;

 private:
  void substitute_forward(DoubleVector& b) const;

  /// The factor is the lower triangle of the leading `size_` rows.
  DoubleMatrix lower_;
  Index size_ = 0;
};

}  // namespace familiar
