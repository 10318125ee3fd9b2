// Linear regression classification, with or without a variant dictionary.
#include "classify/elrc.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "classify/checks.h"
#include "classify/principal_axes.h"
#include "classify/span_basis.h"
#include "classify/variant_metric.h"

namespace familiar {
namespace {

/// No more rows than dimensions, with the same X' X, which is all that a ridge fit depends on.
DoubleMatrix compacted(DoubleMatrix rows) {
  if (rows.rows() <= rows.cols()) return rows;
  const auto [axes, energies] = principal_axes(rows, rows.cols());
  return energies.cwiseSqrt().asDiagonal() * axes;
}

DoubleMatrix stacked(const std::vector<DoubleMatrix>& parts, Index columns) {
  Index count = 0;
  for (const DoubleMatrix& part : parts) count += part.rows();
  DoubleMatrix rows(count, columns);
  count = 0;
  for (const DoubleMatrix& part : parts) {
    rows.middleRows(count, part.rows()) = part;
    count += part.rows();
  }
  return rows;
}

DoubleMatrix basis_of(const DoubleView& rows, Solver solver, Index limit, double scale) {
  return solver == Solver::kSvd ? principal_axes(rows, limit, scale).axes : span_basis(rows, scale);
}

}  // namespace

Elrc::Elrc(const MatrixView& samples, Labels labels, const MatrixView& variants, const ElrcOptions& options)
    : dimension_(samples.cols()), starts_{0} {
  std::vector<DoubleMatrix> classes = split_by_class(samples, labels);
  factor_variants(variants, options);
  const bool ridged = options.solver == Solver::kRidge;
  if (ridged) {
    for (DoubleMatrix& members : classes) members = compacted(std::move(members));
  }

  const DoubleMatrix discounted = discount(stacked(classes, dimension_));
  std::vector<DoubleMatrix> coefficient_maps;
  std::vector<DoubleMatrix> gain_maps;
  Index first = 0;
  for (const DoubleMatrix& members : classes) {
    const DoubleView own = discounted.middleRows(first, members.rows());  // Z = X M
    first += members.rows();
    if (ridged) {
      // w = (X M X' + ridge I)^-1 Z y, and the squared residual is |M y|^2 - w' (2 Z M y - Z Z' w).
      const DoubleMatrix inverse = scatter(ridge_factor(times_transposed(own, members), options.ridge));
      coefficient_maps.push_back(times(inverse, own));
      gain_maps.push_back(times(gram(own), coefficient_maps.back()));
    } else {
      // What the variants leave of a sample may be only rounding, so the rank is judged by its former length.
      const double scale = members.rows() == 0 ? 0 : members.rowwise().norm().maxCoeff();
      coefficient_maps.push_back(basis_of(own, options.solver, dimension_, scale));
      if (variant_basis_.rows() + coefficient_maps.back().rows() >= dimension_) {
        fail("degenerate-data", "The samples of one class", variants.rows() > 0 ? " and the variants" : "",
             " span all ", dimension_, " dimensions, so every probe fits exactly. Use the ridge solver",
             variants.rows() > 0 ? ", or the svd solver with a smaller rank." : ", or more dimensions.");
      }
    }
    starts_.push_back(starts_.back() + coefficient_maps.back().rows());
  }
  coefficient_maps_ = stacked(coefficient_maps, dimension_);
  if (ridged) gain_maps_ = 2 * discount(discounted) - stacked(gain_maps, dimension_);
}

void Elrc::factor_variants(const MatrixView& variants, const ElrcOptions& options) {
  require_dimension("variants", variants, dimension_);
  const Index rank = options.rank.value_or(dimension_);
  require(rank >= 1, "rank is ", rank, ". It must be at least 1.");
  if (variants.rows() == 0) return;

  const DoubleMatrix rows = to_double(variants);
  if (options.solver != Solver::kRidge) {
    variant_basis_ = basis_of(rows, options.solver, rank, 0);
    if (variant_basis_.rows() < dimension_) return;
    fail("degenerate-data", "The variants span all ", dimension_,
         " dimensions, so every probe fits exactly. Use the ridge solver, or the svd solver with a smaller rank.");
  }
  if (2 * rows.rows() < dimension_) {
    // Woodbury's identity, which never forms a matrix as large as the dimension squared.
    variant_basis_ = times(ridge_factor(gram(rows), options.ridge), rows);
  } else {
    metric_ = scatter(variant_whitening(variants, options.ridge));
  }
}

DoubleMatrix Elrc::discount(const DoubleView& rows) const {
  if (metric_.size() > 0) return times_transposed(rows, metric_);
  if (variant_basis_.size() == 0) return rows;
  return rows - times(times_transposed(rows, variant_basis_), variant_basis_);
}

Classification Elrc::classify(const MatrixView& probes) const {
  require_dimension("probes", probes, dimension_);
  const Index classes = std::ssize(starts_) - 1;
  Classification result{.labels = std::vector<int>(probes.rows(), kNoLabel),
                        .residuals = Matrix(probes.rows(), classes)};
  for (Index first = 0; first < probes.rows(); first += kRowsAtOnce) {
    const DoubleMatrix batch = to_double(probes.middleRows(first, std::min(kRowsAtOnce, probes.rows() - first)));
    const DoubleMatrix discounted = discount(batch);
    const DoubleMatrix coefficients = times_transposed(batch, coefficient_maps_);
    const DoubleMatrix gains =
        coefficients.cwiseProduct(gain_maps_.size() == 0 ? coefficients : times_transposed(batch, gain_maps_));
    for (Index i = 0; i < batch.rows(); ++i) {
      const double whole = discounted.row(i).squaredNorm();
      const double negligible = kRankTolerance * kRankTolerance * batch.row(i).squaredNorm();
      DoubleVector explained(classes);
      for (Index label = 0; label < classes; ++label) {
        explained[label] = gains.row(i).segment(starts_[label], starts_[label + 1] - starts_[label]).sum();
      }
      result.residuals.row(first + i) = (whole - explained.array()).max(0).sqrt().cast<float>();
      if (explained.cwiseAbs().maxCoeff() > negligible) explained.maxCoeff(&result.labels[first + i]);
    }
  }
  return result;
}

}  // namespace familiar
