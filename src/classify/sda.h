// Semi-supervised discriminant analysis (Cai, He and Han 2007).
#pragma once

#include <limits>

#include "classify/labels.h"
#include "classify/projection.h"

namespace familiar {

constexpr Index kAllDimensions = std::numeric_limits<Index>::max();

/// The defaults are Cai's, and suit samples of unit length.
struct SdaOptions {
  /// The weight of smoothness along the neighbor graph. Zero gives regularized LDA.
  double alpha = 0.1;
  /// The weight of the identity, which keeps the problem regular.
  double beta = 0.1;
  /// The most directions to keep. There are never more than classes less one.
  Index dimensions = kAllDimensions;
};

/// Solves S_B v = lambda (S_T + alpha X' L X + beta I) v, where S_B and S_T are the between-class and total scatter of
/// the labeled samples. `smoothness` is X' L X: the `graph_scatter` of labeled and unlabeled samples together, which
/// self-training computes once. It may be empty if alpha is zero.
///
/// Time is cubic in the dimension and linear in samples and classes. Fails with `degenerate-data` if there is one
/// class, if the class means coincide, or if beta is too small for a singular scatter.
Projection fit_sda(const MatrixView& samples, Labels labels, const DoubleMatrix& smoothness, const SdaOptions& options);

}  // namespace familiar
