// Solves l1 problems exactly, by following the solution as the penalty falls (Osborne, Presnell and Turlach 2000).
#pragma once

#include <vector>

#include "classify/active_cholesky.h"

namespace familiar {

/// A nonzero coefficient of a sparse code.
struct Term {
  int atom;
  double coefficient;
};

/// The path of minimizers of |y - X' a|^2 / 2 + penalty |a|_1 ends at whichever of these it meets first.
struct LassoGoal {
  /// With `tolerance` zero, this is the lasso form.
  double penalty = 0;
  /// With `penalty` zero, this is the error-bounded form: the least |a|_1 with |y - X' a| <= tolerance. Where no code
  /// fits that well, it is the least |a|_1 among those that fit best.
  double tolerance = 0;
};

/// Codes probes over one set of atoms. It keeps the rows of the Gram matrix that it has needed, within a bound, so
/// later probes are quicker.
class Lasso {
 public:
  /// An atom is a row of unit length, or zero. Atoms may repeat or depend on each other.
  explicit Lasso(DoubleMatrix atoms);

  [[nodiscard]] const DoubleMatrix& atoms() const { return atoms_; }

  /// The code of a unit probe y, given X y.
  std::vector<Term> solve(DoubleVector correlations, const LassoGoal& goal);

 private:
  class Path;

  const DoubleVector& gram_row(int atom);

  DoubleMatrix atoms_;
  /// Empty where not yet needed.
  std::vector<DoubleVector> gram_rows_;
  Index kept_rows_ = 0;
};

}  // namespace familiar
