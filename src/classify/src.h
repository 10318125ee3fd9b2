// Sparse representation-based classification (Wright, Yang, Ganesh, Sastry and Ma 2009).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "classify/labels.h"
#include "classify/lasso.h"

namespace familiar {

struct SrcOptions {
  /// The lasso form: the code minimizes |y - X' a|^2 / 2 + penalty |a|_1.
  double penalty = 0.05;
  /// If set, the error-bounded form instead: the least |a|_1 with |y - X' a| <= tolerance.
  std::optional<double> tolerance = std::nullopt;
  /// If set, each probe is coded over only this many samples, those with the largest absolute cosine to it. That
  /// departs from the paper, and makes a large gallery cost little more than one matrix product.
  std::optional<int> candidates = std::nullopt;
};

/// What one class's coefficients make of a probe.
struct ClassFit {
  int label;
  /// |y - X_i' a_i|.
  float residual;
  /// The class's share of |a|_1.
  float share;
  /// The sum of its coefficients, which is negative if the probe points away from the class.
  float weight;
};

struct SparseFit {
  std::vector<Term> code;
  /// The classes that have a coefficient, the least residual first. Empty for a zero probe, and when no sample's cosine
  /// to the probe exceeds the penalty.
  std::vector<ClassFit> classes;
  /// The sparsity concentration index, (c * largest share - 1) / (c - 1): 1 if one class holds the whole code, and 0 if
  /// it is spread evenly or empty.
  float concentration = 0;
  /// Of the probe as it was coded, normally 1. It is the residual of every other class.
  float length = 0;
};

/// Scales samples and probes to unit length, so options and residuals do not depend on the data's scale.
class Src {
 public:
  Src(const MatrixView& samples, Labels labels, const SrcOptions& options);

  /// Probes are independent, so a batch can be cut into slices anywhere. Not const, because `Lasso` keeps a cache.
  std::vector<SparseFit> classify(const MatrixView& probes);

  [[nodiscard]] int classes() const { return classes_; }

 private:
  void classify_exactly(const DoubleMatrix& probes, std::vector<SparseFit>& fits);
  void classify_among_candidates(const DoubleMatrix& probes, std::vector<SparseFit>& fits) const;

  int classes_;
  std::vector<int> labels_;
  LassoGoal goal_;
  Index candidates_;
  Lasso lasso_;
  /// The atoms in float, if candidates have to be found.
  Matrix search_atoms_;
};

/// Splits the code of `probe` by class.
SparseFit judge_code(std::vector<Term> code, const DoubleVector& probe, const DoubleMatrix& atoms, Labels labels,
                     int classes);

/// The best class of each fit, and the residuals of all.
Classification tabulate(std::span<const SparseFit> fits, int classes);

}  // namespace familiar
