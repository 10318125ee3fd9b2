// SRC with the identity appended to the samples, which absorbs occluded pixels (Wright et al. 2009).
#pragma once

#include <vector>

#include "classify/src.h"

namespace familiar {

struct OcclusionOptions {
  /// Zero asks for the least |a|_1 + |e|_1 with y = X' a + e. More gives the lasso form over the same columns.
  double penalty = 0;
  /// A probe is done when a step changes its solution by less than this. Probes have unit length.
  double precision = 1e-3;
  /// Or after this many steps.
  int iterations = 1000;
};

struct OccludedFits {
  /// Residuals are those of the probe less its occlusion.
  std::vector<SparseFit> fits;
  /// Each probe's e.
  Matrix occlusions;
};

/// The code is far from sparse here, so this uses an augmented Lagrangian method (ADMM) on many probes at once, where
/// `Src` follows a path. The identity is never stored. Samples and probes are scaled to unit length.
class OccludedSrc {
 public:
  OccludedSrc(const MatrixView& samples, Labels labels, const OcclusionOptions& options);

  [[nodiscard]] OccludedFits classify(const MatrixView& probes) const;

  [[nodiscard]] int classes() const { return classes_; }

 private:
  /// A row [a, e] for each probe.
  [[nodiscard]] Matrix solve(Matrix probes) const;
  /// The [a, e] that best trades nearness to each row of `points` against fitting its probe.
  [[nodiscard]] Matrix fit_probes(const Matrix& points, const Matrix& probes) const;

  int classes_;
  std::vector<int> labels_;
  OcclusionOptions options_;
  DoubleMatrix atoms_;
  /// X'.
  Matrix synthesis_;
  /// What one step takes off each entry of [a, e].
  Vector thresholds_;
  /// The error takes up one part in this many of what the code leaves: all of it, without a penalty.
  float slack_;
  /// (X X' + r I)^-1 [r I, X], where the ridge r is the slack over the ratio of the two thresholds.
  Matrix analysis_;
};

}  // namespace familiar
