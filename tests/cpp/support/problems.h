// Seeded matrices and labeled clusters for the tests of the classifiers.
#pragma once

#include <random>
#include <vector>

#include "classify/products.h"

namespace familiar {

/// A B by its definition, as a check on the optimized products.
inline DoubleMatrix plain_product(const DoubleMatrix& a, const DoubleMatrix& b) {
  DoubleMatrix result = DoubleMatrix::Zero(a.rows(), b.cols());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < b.cols(); ++j) {
      for (Index k = 0; k < a.cols(); ++k) result.data()[i * b.cols() + j] += a(i, k) * b(k, j);
    }
  }
  return result;
}

/// The largest difference between two entries; infinite if the shapes differ, and NaN if an entry is.
inline double gap(const DoubleMatrix& a, const DoubleMatrix& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return INFINITY;
  return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

/// 0, 1, ..., classes - 1, 0, 1, ...
inline std::vector<int> cyclic_labels(Index count, int classes) {
  std::vector<int> labels(count);
  for (int i = 0; i < count; ++i) labels[i] = i % classes;
  return labels;
}

class Problems {
 public:
  explicit Problems(unsigned seed) : engine_(seed) {}

  /// Entries from -1 to 1. The engine is the same in every standard library, which its distributions are not.
  DoubleMatrix uniform(Index rows, Index columns) {
    DoubleMatrix values(rows, columns);
    for (Index i = 0; i < values.size(); ++i) values.data()[i] = static_cast<double>(engine_()) * 0x1p-31 - 1;
    return values;
  }

  /// Unit rows that span `rank` dimensions, up to their rounding to float.
  Matrix of_rank(Index rows, Index columns, Index rank) {
    const DoubleMatrix weights = uniform(rows, rank);
    return to_float(unit_rows(plain_product(weights, uniform(rank, columns))));
  }

  Matrix unit(Index rows, Index columns) { return to_float(unit_rows(uniform(rows, columns))); }

  /// Unit rows scattered around the centers, in the order of `cyclic_labels`.
  Matrix around(const Matrix& centers, Index rows, double spread) {
    DoubleMatrix values = spread * unit_rows(uniform(rows, centers.cols()));
    for (Index i = 0; i < rows; ++i) values.row(i) += to_double(centers.row(i % centers.rows()));
    return to_float(unit_rows(values));
  }

 private:
  std::mt19937 engine_;
};

}  // namespace familiar
