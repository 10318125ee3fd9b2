// SRC with the identity block, by over-relaxed ADMM in its one-variable (Douglas-Rachford) form.
#include "classify/occlusion.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "classify/checks.h"
#include "classify/variant_metric.h"

namespace familiar {
namespace {

// Any thresholds reach the same solution, and these soonest on ORL and Yale B. That of the error is a share of the
// 1 / sqrt(dimension) that a pixel of a unit vector has. The code's entries are far larger, and one threshold for both
// takes five times the steps.
constexpr double kErrorThreshold = 0.06;
constexpr float kCodeOverError = 32;
// The method converges for any value between 0 and 2, and in about half the steps near the top.
constexpr float kRelaxation = 1.8F;

OcclusionOptions checked(const OcclusionOptions& options) {
  require_fraction("penalty", options.penalty);
  require_fraction("precision", options.precision);
  require(options.iterations >= 1, "iterations is ", options.iterations, ". It must be at least 1.");
  return options;
}

Matrix shrunk(Matrix values, const Vector& thresholds) {
  for (auto row : values.rowwise()) row -= row.cwiseMax(-thresholds).cwiseMin(thresholds);
  return values;
}

}  // namespace

OccludedSrc::OccludedSrc(const MatrixView& samples, Labels labels, const OcclusionOptions& options)
    : classes_(count_classes(samples, labels)),
      labels_(labels.begin(), labels.end()),
      options_(checked(options)),
      atoms_(unit_rows(to_double(samples))),
      synthesis_(to_float(transposed(atoms_))) {
  const auto threshold = static_cast<float>(kErrorThreshold / std::sqrt(samples.cols()));
  thresholds_.setConstant(atoms_.rows() + atoms_.cols(), threshold);
  thresholds_.head(atoms_.rows()) *= kCodeOverError;
  slack_ = static_cast<float>(1 + options.penalty / threshold);
  const float ridge = slack_ / kCodeOverError;
  const DoubleMatrix inverse = scatter(ridge_factor(gram(atoms_), ridge));
  analysis_.resize(atoms_.rows(), thresholds_.size());
  analysis_ << ridge * to_float(inverse), to_float(times(inverse, atoms_));
}

OccludedFits OccludedSrc::classify(const MatrixView& probes) const {
  require_dimension("probes", probes, atoms_.cols());
  OccludedFits result{.fits = {}, .occlusions = Matrix(probes.rows(), atoms_.cols())};
  for (Index first = 0; first < probes.rows(); first += kRowsAtOnce) {
    const Index count = std::min(kRowsAtOnce, probes.rows() - first);
    const DoubleMatrix batch = unit_rows(to_double(probes.middleRows(first, count)));
    const Matrix solutions = solve(to_float(batch));
    result.occlusions.middleRows(first, count) = solutions.rightCols(atoms_.cols());
    const DoubleMatrix cleaned = batch - to_double(solutions.rightCols(atoms_.cols()));
    for (Index i = 0; i < count; ++i) {
      std::vector<Term> code;
      for (int atom = 0; atom < atoms_.rows(); ++atom) {
        if (solutions(i, atom) != 0) code.push_back({.atom = atom, .coefficient = solutions(i, atom)});
      }
      result.fits.push_back(judge_code(std::move(code), cleaned.row(i), atoms_, labels_, classes_));
    }
  }
  return result;
}

Matrix OccludedSrc::solve(Matrix probes) const {
  Matrix solutions(probes.rows(), analysis_.cols());
  Matrix state = Matrix::Zero(probes.rows(), analysis_.cols());
  std::vector<Index> pending(probes.rows());
  std::iota(pending.begin(), pending.end(), 0);
  for (int step = 1; !pending.empty(); ++step) {
    const Matrix sparse = shrunk(state, thresholds_);
    const Matrix change = fit_probes(2 * sparse - state, probes) - sparse;
    state += kRelaxation * change;

    // A finished probe leaves the batch, so its result does not depend on the others.
    Index kept = 0;
    for (Index i = 0; i < state.rows(); ++i) {
      if (step == options_.iterations || change.row(i).norm() <= options_.precision) {
        solutions.row(pending[i]) = sparse.row(i);
        continue;
      }
      if (kept < i) {
        state.row(kept) = state.row(i);
        probes.row(kept) = probes.row(i);
        pending[kept] = pending[i];
      }
      ++kept;
    }
    pending.resize(kept);
    state.conservativeResize(kept, Eigen::NoChange);
    probes.conservativeResize(kept, Eigen::NoChange);
  }
  return solutions;
}

Matrix OccludedSrc::fit_probes(const Matrix& points, const Matrix& probes) const {
  const Index dimension = atoms_.cols();
  Matrix result = points;
  result.rightCols(dimension) = probes - points.rightCols(dimension);
  const Matrix codes = dot_products(result, analysis_);
  const Matrix fitted = dot_products(codes, synthesis_);
  result.leftCols(atoms_.rows()) = codes;
  result.rightCols(dimension) = points.rightCols(dimension) + (result.rightCols(dimension) - fitted) / slack_;
  return result;
}

}  // namespace familiar
