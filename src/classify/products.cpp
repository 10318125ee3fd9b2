// Dense matrix products.
#include "classify/products.h"

#include <algorithm>

#include "base/error.h"

namespace familiar {

void require_factorable(Index size) {
  constexpr Index kLargest = 4096;
  if (size <= kLargest) return;
  fail("limit-exceeded", "This needs a matrix of ", size, " x ", size, " factored, and the limit is ", kLargest,
       ". Use fewer samples or fewer dimensions.");
}

Matrix dot_products(const MatrixView& a, const MatrixView& b) {
  Matrix result(a.rows(), b.rows());
  result.noalias() = a * b.transpose();
  return result;
}

DoubleMatrix times_transposed(const DoubleView& a, const DoubleView& b) {
  DoubleMatrix result(a.rows(), b.rows());
  result.noalias() = a * b.transpose();
  return result;
}

DoubleMatrix times(const DoubleView& a, const DoubleView& b) { return times_transposed(a, transposed(b)); }

DoubleMatrix gram(const DoubleView& rows) {
  require_factorable(rows.rows());
  // The result is symmetric, so bands of its lower triangle are enough.
  constexpr Index kBand = 96;
  DoubleMatrix result(rows.rows(), rows.rows());
  for (Index first = 0; first < rows.rows(); first += kBand) {
    const Index end = std::min(first + kBand, rows.rows());
    const DoubleMatrix band = times_transposed(rows.middleRows(first, end - first), rows.topRows(end));
    for (Index i = first; i < end; ++i) {
      for (Index j = 0; j <= i; ++j) result(i, j) = result(j, i) = band(i - first, j);
    }
  }
  return result;
}

DoubleMatrix scatter(const DoubleView& rows) { return gram(transposed(rows)); }

DoubleMatrix transposed(const DoubleView& a) { return a.transpose(); }
DoubleMatrix to_double(const MatrixView& a) { return a.cast<double>(); }
Matrix to_float(const DoubleView& a) { return a.cast<float>(); }

DoubleVector mean_row(const DoubleView& rows) { return rows.colwise().mean(); }

DoubleMatrix unit_rows(DoubleMatrix rows) {
  for (auto row : rows.rowwise()) row.normalize();
  return rows;
}

}  // namespace familiar
