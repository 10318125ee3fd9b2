// Fits PCA, LDA or SDA to a fixed pool of samples.
#include "classify/subspace.h"

#include "base/error.h"
#include "classify/checks.h"
#include "classify/neighbor_graph.h"
#include "classify/principal_axes.h"

namespace familiar {

Projection fit_pca(const MatrixView& samples, Index dimensions) {
  require(samples.size() > 0, "There are no samples. PCA needs two that differ.");
  require(dimensions >= 1, "dimensions is ", dimensions, ". It must be at least 1.");
  DoubleMatrix centered = to_double(samples);
  const DoubleVector mean = mean_row(centered);
  centered.rowwise() -= mean;
  const auto [axes, energies] = principal_axes(centered, dimensions);
  if (axes.rows() == 0) fail("degenerate-data", "No two samples differ, so there is no direction to project on.");
  return {.mean = mean.cast<float>(),
          .directions = to_float(axes),
          .eigenvalues = (energies / static_cast<double>(samples.rows() - 1)).cast<float>()};
}

SubspaceTrainer::SubspaceTrainer(const MatrixView& pool, const SubspaceOptions& options) : options_(options) {
  if (pool.rows() <= pool.cols()) reduction_ = fit_pca(pool, pool.rows());
  coordinates_ = reduction_ ? reduction_->apply(pool) : Matrix(pool);
  if (options.method == SubspaceMethod::kSda) {
    require_factorable(coordinates_.cols());
    smoothness_ = graph_scatter(coordinates_, neighbor_graph(coordinates_, options.neighbors));
  } else {
    options_.fit.alpha = 0;
  }
}

Projection SubspaceTrainer::fit(const MatrixView& labeled, Labels labels) const {
  if (options_.method == SubspaceMethod::kPca) return fit_pca(labeled, options_.fit.dimensions);
  return fit_sda(labeled, labels, smoothness_, options_.fit);
}

Projection SubspaceTrainer::in_original_space(Projection projection) const {
  if (!reduction_) return projection;
  const Matrix basis = reduction_->directions.transpose();
  projection.mean = reduction_->mean + dot_products(projection.mean, basis);
  projection.directions = dot_products(projection.directions, basis);
  return projection;
}

Matrix pool_of(const MatrixView& samples, const MatrixView& unlabeled) {
  require_dimension("unlabeled samples", unlabeled, samples.cols());
  Matrix pool(samples.rows() + unlabeled.rows(), samples.cols());
  pool.topRows(samples.rows()) = samples;
  if (unlabeled.rows() > 0) pool.bottomRows(unlabeled.rows()) = unlabeled;
  return pool;
}

Projection fit_subspace(const MatrixView& samples, Labels labels, const MatrixView& unlabeled,
                        const SubspaceOptions& options) {
  count_classes(samples, labels);
  const SubspaceTrainer trainer(pool_of(samples, unlabeled), options);
  return trainer.in_original_space(trainer.fit(trainer.coordinates().topRows(samples.rows()), labels));
}

}  // namespace familiar
