// Linear regression classification (Naseem, Togneri and Bennamoun 2010), and its extension by a variant dictionary
// (Chen, Ding and Luo 2014).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "classify/labels.h"

namespace familiar {

/// How the least-squares problem is solved when samples depend on each other.
enum class Solver : std::uint8_t { kQuasiInverse, kRidge, kSvd };

struct ElrcOptions {
  Solver solver = Solver::kSvd;
  /// For `kRidge`: the weight of |w|^2 + |v|^2. The default suits samples of unit length.
  double ridge = 1e-3;
  /// For `kSvd`: keeps only this many leading directions of the dictionary.
  std::optional<int> rank = std::nullopt;
};

/// Fits a probe as y = X_i' w + D' v for each class i, and picks the class with the least residual. Without variants
/// that is LRC.
///
/// Eliminating v leaves the residual M (y - X_i' w), with one matrix M for all classes: the projection off span(D), or
/// with ridge, ridge (D' D + ridge I)^-1. So D is factored once, and each class costs only its own samples.
class Elrc {
 public:
  /// Without ridge, fails with `degenerate-data` if a class and the variants together span the whole space, where every
  /// probe would fit exactly.
  Elrc(const MatrixView& samples, Labels labels, const MatrixView& variants, const ElrcOptions& options);

  /// A probe gets `kNoLabel` if no class explains any of it: it is zero, or orthogonal to all samples, or the variants
  /// explain it whole.
  [[nodiscard]] Classification classify(const MatrixView& probes) const;

 private:
  void factor_variants(const MatrixView& variants, const ElrcOptions& options);
  /// Each row times M.
  [[nodiscard]] DoubleMatrix discount(const DoubleView& rows) const;

  Index dimension_;
  /// M = I - B' B, with this B, unless `metric_` holds M itself.
  DoubleMatrix variant_basis_;
  DoubleMatrix metric_;
  /// Over the rows of one class, |M y|^2 - residual^2 is the sum of (coefficient_maps_ y) (gain_maps_ y). Without ridge
  /// both are one orthonormal basis, and the second is left empty.
  DoubleMatrix coefficient_maps_;
  DoubleMatrix gain_maps_;
  /// Class i has the rows from `starts_[i]` to `starts_[i + 1]`.
  std::vector<Index> starts_;
};

}  // namespace familiar
