// Semi-supervised discriminant analysis.
#include "classify/sda.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/error.h"
#include "classify/cholesky.h"
#include "classify/principal_axes.h"

namespace familiar {
namespace {

/// H, a row a class, for which S_B = H' H.
DoubleMatrix between_class_root(const DoubleMatrix& centered, Labels labels, int classes) {
  DoubleMatrix sums = DoubleMatrix::Zero(classes, centered.cols());
  std::vector<double> sizes(classes);
  for (Index i = 0; i < centered.rows(); ++i) {
    sums.row(labels[i]) += centered.row(i);
    ++sizes[labels[i]];
  }
  for (int label = 0; label < classes; ++label) sums.row(label) /= std::sqrt(std::max(sizes[label], 1.0));
  return sums;
}

}  // namespace

Projection fit_sda(const MatrixView& samples, Labels labels, const DoubleMatrix& smoothness,
                   const SdaOptions& options) {
  const int classes = count_classes(samples, labels);
  require(options.alpha >= 0 && std::isfinite(options.alpha), "alpha is ", options.alpha, ". It must be 0 or more.");
  require(options.beta >= 0 && std::isfinite(options.beta), "beta is ", options.beta, ". It must be 0 or more.");
  require(options.dimensions >= 1, "dimensions is ", options.dimensions, ". It must be at least 1.");
  if (classes < 2) fail("degenerate-data", "There is one class. Discriminant analysis needs two or more.");

  DoubleMatrix centered = to_double(samples);
  const DoubleVector mean = mean_row(centered);
  centered.rowwise() -= mean;
  const DoubleMatrix between = between_class_root(centered, labels, classes);
  if (between.norm() <= kRankTolerance * centered.norm()) {
    fail("degenerate-data", "The classes have the same mean, so no direction separates them.");
  }

  DoubleMatrix denominator = scatter(centered);
  if (options.alpha > 0) denominator += options.alpha * smoothness;
  const auto whitening = inverse_cholesky_factor(std::move(denominator), options.beta);
  if (!whitening) fail("degenerate-data", "The samples' scatter is singular and beta is ", options.beta, ". Raise it.");

  // With v = W' u the problem becomes (H W')' (H W') u = lambda u, whose size is at most the number of classes.
  const auto [axes, eigenvalues] =
      principal_axes(times_transposed(between, *whitening), std::min<Index>(options.dimensions, classes - 1));
  return {.mean = mean.cast<float>(),
          .directions = to_float(unit_rows(times(axes, *whitening))),
          .eigenvalues = eigenvalues.cast<float>()};
}

}  // namespace familiar
