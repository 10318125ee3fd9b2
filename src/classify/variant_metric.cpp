// The metric in which ridge ELRC measures.
#include "classify/variant_metric.h"

#include <cmath>
#include <utility>

#include "base/error.h"
#include "classify/cholesky.h"

namespace familiar {

DoubleMatrix variant_whitening(const MatrixView& variants, double ridge) {
  DoubleMatrix whitening = ridge_factor(scatter(to_double(variants)), ridge);
  whitening *= std::sqrt(ridge);
  return whitening;
}

DoubleMatrix ridge_factor(DoubleMatrix products, double ridge) {
  require(ridge > 0 && std::isfinite(ridge), "ridge is ", ridge, ". It must be a positive number.");
  auto factor = inverse_cholesky_factor(std::move(products), ridge);
  if (!factor) fail("degenerate-data", "ridge is ", ridge, ", too small for dependent data of this scale. Raise it.");
  return *std::move(factor);
}

}  // namespace familiar
