// Checks the vectors and numbers that callers pass in.
#include "classify/checks.h"

#include <cmath>

#include "base/error.h"

namespace familiar {

void require_finite(std::string_view name, const MatrixView& rows) {
  constexpr float kLargest = 1e15F;
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) {
      if (std::abs(rows(i, j)) <= kLargest) continue;
      fail("invalid-argument", name, "[", i, "][", j, "] is ", rows(i, j),
           ". Values must be numbers within 1e15 of 0.");
    }
  }
}

void require_dimension(std::string_view name, const MatrixView& rows, Index dimension) {
  require(rows.rows() == 0 || rows.cols() == dimension, "The ", name, " have ", rows.cols(),
          " dimensions and the samples have ", dimension, ". They must agree.");
}

void require_fraction(std::string_view name, double value) {
  require(value >= 0 && value < 1, name, " is ", value, ". It must be at least 0 and below 1.");
}

}  // namespace familiar
