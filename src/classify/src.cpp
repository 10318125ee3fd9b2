// Sparse representation-based classification.
#include "classify/src.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "classify/checks.h"

namespace familiar {
namespace {

LassoGoal goal_of(const SrcOptions& options) {
  require_fraction("penalty", options.penalty);
  require_fraction("tolerance", options.tolerance.value_or(0));
  return options.tolerance ? LassoGoal{.tolerance = *options.tolerance} : LassoGoal{.penalty = options.penalty};
}

/// The places of the `count` entries of largest magnitude, the largest first.
std::vector<int> strongest(const VectorView& values, Index count) {
  std::vector<int> places;
  float least = -1;
  for (int i = 0; i < values.size(); ++i) {
    const float magnitude = std::abs(values[i]);
    if (magnitude <= least) continue;
    if (std::ssize(places) < count) places.emplace_back();
    Index rank = std::ssize(places) - 1;
    for (; rank > 0 && magnitude > std::abs(values[places[rank - 1]]); --rank) places[rank] = places[rank - 1];
    places[rank] = i;
    if (std::ssize(places) == count) least = std::abs(values[places.back()]);
  }
  return places;
}

}  // namespace

Src::Src(const MatrixView& samples, Labels labels, const SrcOptions& options)
    : classes_(count_classes(samples, labels)),
      labels_(labels.begin(), labels.end()),
      goal_(goal_of(options)),
      candidates_(options.candidates.value_or(samples.rows())),
      lasso_(unit_rows(to_double(samples))) {
  require(candidates_ >= 1, "candidates is ", candidates_, ". It must be at least 1.");
  if (candidates_ < samples.rows()) search_atoms_ = to_float(lasso_.atoms());
}

std::vector<SparseFit> Src::classify(const MatrixView& probes) {
  require_dimension("probes", probes, lasso_.atoms().cols());
  std::vector<SparseFit> fits;
  fits.reserve(probes.rows());
  for (Index first = 0; first < probes.rows(); first += kRowsAtOnce) {
    const Index count = std::min(kRowsAtOnce, probes.rows() - first);
    const DoubleMatrix batch = unit_rows(to_double(probes.middleRows(first, count)));
    if (search_atoms_.size() == 0) {
      classify_exactly(batch, fits);
    } else {
      classify_among_candidates(batch, fits);
    }
  }
  return fits;
}

void Src::classify_exactly(const DoubleMatrix& probes, std::vector<SparseFit>& fits) {
  const DoubleMatrix correlations = times_transposed(probes, lasso_.atoms());
  for (Index i = 0; i < probes.rows(); ++i) {
    fits.push_back(
        judge_code(lasso_.solve(correlations.row(i), goal_), probes.row(i), lasso_.atoms(), labels_, classes_));
  }
}

void Src::classify_among_candidates(const DoubleMatrix& probes, std::vector<SparseFit>& fits) const {
  const Matrix cosines = dot_products(to_float(probes), search_atoms_);
  for (Index i = 0; i < probes.rows(); ++i) {
    const std::vector<int> chosen = strongest(cosines.row(i), candidates_);
    DoubleMatrix atoms(candidates_, probes.cols());
    for (Index k = 0; k < candidates_; ++k) atoms.row(k) = lasso_.atoms().row(chosen[k]);
    DoubleVector correlations = times_transposed(probes.middleRows(i, 1), atoms);
    std::vector<Term> code = Lasso(std::move(atoms)).solve(std::move(correlations), goal_);
    for (Term& term : code) term.atom = chosen[term.atom];
    fits.push_back(judge_code(std::move(code), probes.row(i), lasso_.atoms(), labels_, classes_));
  }
}

SparseFit judge_code(std::vector<Term> code, const DoubleVector& probe, const DoubleMatrix& atoms, Labels labels,
                     int classes) {
  double total = 0;
  for (const Term& term : code) total += std::abs(term.coefficient);

  SparseFit fit;
  fit.length = static_cast<float>(probe.norm());
  DoubleVector rest;
  for (const Term& first : code) {
    const int label = labels[first.atom];
    if (std::ranges::count(fit.classes, label, &ClassFit::label) > 0) continue;
    rest = probe;
    double mass = 0;
    double weight = 0;
    for (const auto [atom, coefficient] : code) {
      if (labels[atom] != label) continue;
      rest -= coefficient * atoms.row(atom);
      mass += std::abs(coefficient);
      weight += coefficient;
    }
    const ClassFit own{.label = label,
                       .residual = static_cast<float>(rest.norm()),
                       .share = static_cast<float>(mass / total),
                       .weight = static_cast<float>(weight)};
    fit.classes.insert(std::ranges::upper_bound(fit.classes, own.residual, {}, &ClassFit::residual), own);
    const double concentration = classes == 1 ? 1 : (classes * mass / total - 1) / (classes - 1);
    fit.concentration = std::max(fit.concentration, static_cast<float>(concentration));
  }
  fit.code = std::move(code);
  return fit;
}

Classification tabulate(std::span<const SparseFit> fits, int classes) {
  Classification result{.labels = {}, .residuals = Matrix(std::ssize(fits), classes)};
  for (Index i = 0; i < std::ssize(fits); ++i) {
    result.labels.push_back(fits[i].classes.empty() ? kNoLabel : fits[i].classes.front().label);
    result.residuals.row(i).setConstant(fits[i].length);
    for (const ClassFit& fit : fits[i].classes) result.residuals(i, fit.label) = fit.residual;
  }
  return result;
}

}  // namespace familiar
