// Solves l1 problems exactly by homotopy.
#include "classify/lasso.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"

namespace familiar {
namespace {

// Below this penalty the correlations are rounding error, and the path would follow it.
constexpr double kLeastPenalty = 1e-10;
// An atom whose correlation falls as fast as the penalty, to within this, never overtakes it. A duplicate does that.
constexpr double kParallel = 1e-10;
// 128 MB, which holds the whole Gram matrix of 4,096 atoms.
constexpr Index kGramEntries = Index{1} << 24;

}  // namespace

/// One probe's way down the path. At every point the active atoms' correlations with the residual equal the penalty,
/// with the signs of their coefficients, and no other exceeds it: the conditions for optimality.
class Lasso::Path {
 public:
  Path(Lasso& lasso, DoubleVector correlations)
      : lasso_(lasso),
        correlations_(std::move(correlations)),
        slopes_(correlations_.size()),
        closed_(correlations_.size()),
        penalty_(correlations_.cwiseAbs().maxCoeff()) {}

  /// Moves to the next point at which an atom enters or leaves. False if the goal came first.
  bool advance(const LassoGoal& goal) {
    const DoubleVector signs = Eigen::Map<const DoubleVector>(signs_.data(), std::ssize(signs_));
    const DoubleVector direction = cholesky_.solve(signs);
    const double curvature = signs.dot(direction);
    const double remaining = penalty_ - final_penalty(goal, curvature);
    if (remaining <= 0) return false;

    update_slopes(direction);
    const Event exit = first_exit(direction, remaining);
    const Event entry = first_entry(exit.step);
    const double step = entry.step;
    for (Index i = 0; i < direction.size(); ++i) terms_[i].coefficient += step * direction[i];
    correlations_ -= step * slopes_;
    squared_error_ -= curvature * step * (2 * penalty_ - step);
    penalty_ -= step;

    if (entry.index >= 0) {
      enter(entry.index);
    } else if (exit.index >= 0) {
      leave(exit.index);
    }
    return entry.index >= 0 || exit.index >= 0;
  }

  std::vector<Term> take_code() {
    std::erase_if(terms_, [](const Term& term) { return term.coefficient == 0; });
    return std::move(terms_);
  }

 private:
  /// What happens after the penalty has fallen by `step`: nothing, if `index` is negative.
  struct Event {
    double step;
    int index = -1;
  };

  /// Along one segment the squared error is a constant plus curvature * penalty^2.
  [[nodiscard]] double final_penalty(const LassoGoal& goal, double curvature) const {
    const double least = std::max(goal.penalty, kLeastPenalty);
    if (goal.tolerance == 0) return least;
    const double excess = squared_error_ - goal.tolerance * goal.tolerance;
    if (excess <= 0) return penalty_;
    if (excess >= curvature * penalty_ * penalty_) return least;
    return std::max(least, std::sqrt(penalty_ * penalty_ - excess / curvature));
  }

  /// How fast each correlation falls with the penalty. Most of the time goes here, and four rows a pass halve it.
  void update_slopes(const DoubleVector& direction) {
    const auto part = [&](Index i) { return direction[i] * lasso_.gram_row(terms_[i].atom); };
    slopes_.setZero();
    Index i = 0;
    for (; i + 4 <= direction.size(); i += 4) slopes_ += part(i) + part(i + 1) + part(i + 2) + part(i + 3);
    for (; i < direction.size(); ++i) slopes_ += part(i);
  }

  /// The first active term to reach zero within `limit`.
  [[nodiscard]] Event first_exit(const DoubleVector& direction, double limit) const {
    Event first{.step = limit};
    for (int i = 0; i < direction.size(); ++i) {
      if (signs_[i] * direction[i] >= 0) continue;
      const double step = std::max(0.0, -terms_[i].coefficient / direction[i]);
      if (step < first.step) first = {.step = step, .index = i};
    }
    return first;
  }

  /// The first other atom whose correlation reaches the penalty within `limit`.
  [[nodiscard]] Event first_entry(double limit) const {
    Event first{.step = limit};
    for (int atom = 0; atom < correlations_.size(); ++atom) {
      const double reached = correlations_[atom] - first.step * slopes_[atom];
      if (std::abs(reached) <= penalty_ - first.step || closed_[atom] != 0) continue;
      const double sign = std::copysign(1.0, reached);
      const double gain = 1 - sign * slopes_[atom];
      if (gain < kParallel) continue;
      const double step = std::max(0.0, (penalty_ - sign * correlations_[atom]) / gain);
      if (step < first.step) first = {.step = step, .index = atom};
    }
    return first;
  }

  void enter(int atom) {
    closed_[atom] = 1;
    DoubleVector dots(std::ssize(terms_));
    for (Index i = 0; i < dots.size(); ++i) dots[i] = lasso_.gram_row(terms_[i].atom)[atom];
    // An atom in the span of the active ones stays tied with them, so the path is optimal without it.
    if (!cholesky_.append(std::move(dots))) return;
    terms_.push_back({.atom = atom, .coefficient = 0});
    signs_.push_back(std::copysign(1.0, correlations_[atom]));
  }

  void leave(int position) {
    cholesky_.remove(position);
    terms_.erase(terms_.begin() + position);
    signs_.erase(signs_.begin() + position);
    // The span has shrunk, so the atoms that lay in it may enter again.
    std::ranges::fill(closed_, 0);
    for (const Term& term : terms_) closed_[term.atom] = 1;
  }

  Lasso& lasso_;
  DoubleVector correlations_;
  DoubleVector slopes_;
  /// Marks the active atoms and those found to lie in their span.
  std::vector<char> closed_;
  double penalty_;
  double squared_error_ = 1;
  std::vector<Term> terms_;
  std::vector<double> signs_;
  ActiveCholesky cholesky_;
};

Lasso::Lasso(DoubleMatrix atoms) : atoms_(std::move(atoms)), gram_rows_(atoms_.rows()) {}

std::vector<Term> Lasso::solve(DoubleVector correlations, const LassoGoal& goal) {
  if (kept_rows_ > kGramEntries / atoms_.rows()) {
    for (DoubleVector& row : gram_rows_) row.resize(0);
    kept_rows_ = 0;
  }
  // Paths have a few segments for each atom of the code. The bound only guards against cycling among exact ties.
  const Index most_steps = 100 * std::min(atoms_.rows(), atoms_.cols()) + 10 * atoms_.rows();
  Path path(*this, std::move(correlations));
  for (Index steps = 0; path.advance(goal); ++steps) {
    if (steps > most_steps) fail("degenerate-data", "The samples tie in too many ways for the l1 solver to finish.");
  }
  return path.take_code();
}

const DoubleVector& Lasso::gram_row(int atom) {
  DoubleVector& row = gram_rows_[atom];
  if (row.size() == 0) {
    row = times_transposed(atoms_.middleRows(atom, 1), atoms_);
    ++kept_rows_;
  }
  return row;
}

}  // namespace familiar
