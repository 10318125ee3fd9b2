// Fits PCA, LDA or SDA to a fixed pool of samples, of which more and more may be labeled.
#pragma once

#include <cstdint>
#include <optional>

#include "classify/sda.h"

namespace familiar {

enum class SubspaceMethod : std::uint8_t { kPca, kLda, kSda };

struct SubspaceOptions {
  SubspaceMethod method = SubspaceMethod::kSda;
  /// For SDA: the k of its neighbor graph.
  int neighbors = 5;
  /// LDA ignores `alpha`, and PCA takes only `dimensions`.
  SdaOptions fit = {};
};

/// The directions of greatest variance. Fails with `degenerate-data` if all samples are equal.
Projection fit_pca(const MatrixView& samples, Index dimensions);

/// Does once what no label affects. If there are fewer samples than dimensions, it moves to coordinates in their span,
/// where every solution lies, so time is cubic in the smaller of the two numbers. For SDA it builds the graph.
class SubspaceTrainer {
 public:
  SubspaceTrainer(const MatrixView& pool, const SubspaceOptions& options);

  /// The pool, in the coordinates that `fit` works in.
  [[nodiscard]] const Matrix& coordinates() const { return coordinates_; }

  /// `labeled` are rows of `coordinates()`, and the result applies to such rows.
  [[nodiscard]] Projection fit(const MatrixView& labeled, Labels labels) const;

  /// The same projection, for vectors like those of the original pool.
  [[nodiscard]] Projection in_original_space(Projection projection) const;

 private:
  SubspaceOptions options_;
  /// From the original space to the coordinates, if they differ.
  std::optional<Projection> reduction_;
  Matrix coordinates_;
  DoubleMatrix smoothness_;
};

/// The labeled samples and then the unlabeled ones, of which there may be none.
Matrix pool_of(const MatrixView& samples, const MatrixView& unlabeled);

/// One fit, in the original space.
Projection fit_subspace(const MatrixView& samples, Labels labels, const MatrixView& unlabeled,
                        const SubspaceOptions& options);

}  // namespace familiar
