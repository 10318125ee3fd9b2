// Tests the l1 solver against the conditions that define its optimum.
#include "classify/lasso.h"

#include <gmock/gmock.h>

#include "support/problems.h"

namespace familiar {
namespace {

struct Solution {
  DoubleVector code;
  DoubleVector residual;
  /// Of each atom with the residual.
  DoubleVector correlations;
};

Solution solve(Lasso& lasso, const DoubleMatrix& probe, const LassoGoal& goal) {
  const DoubleMatrix synthesis = transposed(lasso.atoms());
  Solution solution{.code = DoubleVector::Zero(lasso.atoms().rows()), .residual = {}, .correlations = {}};
  for (const Term& term : lasso.solve(plain_product(probe, synthesis), goal))
    solution.code[term.atom] = term.coefficient;
  solution.residual = probe - plain_product(solution.code, lasso.atoms());
  solution.correlations = plain_product(solution.residual, synthesis);
  return solution;
}

/// No correlation exceeds the penalty, and that of a used atom equals it, with its coefficient's sign.
void expect_optimal(const Solution& solution, double penalty, double slack) {
  for (Index atom = 0; atom < solution.code.size(); ++atom) {
    ASSERT_LE(std::abs(solution.correlations[atom]), penalty + slack) << "atom " << atom;
    if (std::abs(solution.code[atom]) < 1e-12) continue;
    ASSERT_NEAR(solution.correlations[atom], std::copysign(penalty, solution.code[atom]), slack) << "atom " << atom;
  }
}

struct Dictionary {
  const char* name;
  Matrix (*make)(Problems&);
  /// Atoms that only rounding tells apart are treated as dependent, so they meet the conditions only that closely.
  double slack;
};

Matrix repeated(Problems& problems) {
  Matrix atoms = problems.unit(36, 12);
  atoms.middleRows(12, 12) = atoms.topRows(12);
  atoms.bottomRows(12) = -3 * atoms.topRows(12);
  atoms.row(5).setZero();
  return atoms;
}

Matrix ternary(Problems& problems) { return to_float(problems.uniform(60, 6)).array().round(); }

class LassoOn : public testing::TestWithParam<Dictionary> {
 protected:
  /// Probes that lie anywhere, that are atoms, and that lie exactly between atoms.
  template <typename Check>
  void for_each_probe(const Check& check) {
    for (unsigned seed = 0; seed < 6; ++seed) {
      SCOPED_TRACE(seed);
      Problems problems(seed);
      Lasso lasso(unit_rows(to_double(GetParam().make(problems))));
      const DoubleMatrix& atoms = lasso.atoms();
      check(lasso, unit_rows(problems.uniform(1, atoms.cols())));
      check(lasso, atoms.row(1));
      check(lasso, unit_rows(atoms.row(0) + atoms.row(2) + atoms.row(3)));
    }
  }
};

TEST_P(LassoOn, MeetsTheOptimalityConditions) {
  for_each_probe([](Lasso& lasso, const DoubleMatrix& probe) {
    for (const double penalty : {0.5, 0.05, 1e-3}) {
      expect_optimal(solve(lasso, probe, {.penalty = penalty}), penalty, GetParam().slack);
    }
  });
}

// The least |a|_1 within a tolerance is the lasso solution whose error is that tolerance, or the best fit if none is.
TEST_P(LassoOn, MeetsTheErrorBoundOrFitsBest) {
  for_each_probe([](Lasso& lasso, const DoubleMatrix& probe) {
    for (const double tolerance : {0.6, 0.05, 0.0}) {
      const Solution solution = solve(lasso, probe, {.tolerance = tolerance});
      const double penalty = solution.correlations.cwiseAbs().maxCoeff();
      expect_optimal(solution, penalty, GetParam().slack);
      if (penalty > 1e-9 + GetParam().slack) EXPECT_NEAR(solution.residual.norm(), tolerance, 1e-7);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(
    , LassoOn,
    testing::Values(Dictionary{"Overcomplete", [](Problems& p) { return p.unit(50, 15); }, 1e-12},
                    Dictionary{"Undercomplete", [](Problems& p) { return p.unit(8, 20); }, 1e-12},
                    Dictionary{"RankDeficient", [](Problems& p) { return p.of_rank(40, 16, 5); }, 1e-6},
                    Dictionary{"VideoFrames", [](Problems& p) { return p.around(p.unit(4, 16), 40, 1e-3); }, 1e-9},
                    Dictionary{"StillFrames", [](Problems& p) { return p.around(p.unit(4, 16), 40, 2e-6); }, 1e-5},
                    Dictionary{"Repeated", repeated, 1e-6}, Dictionary{"ExactTies", ternary, 1e-9}),
    [](const auto& test) { return test.param.name; });

TEST(Lasso, RecoversASparseCodeExactly) {
  Lasso lasso(unit_rows(Problems(1).uniform(80, 40)));
  DoubleVector code = DoubleVector::Zero(80);
  code[3] = 1;
  code[17] = -0.5;
  code[60] = 0.01;
  code /= plain_product(code, lasso.atoms()).norm();
  EXPECT_LT(gap(solve(lasso, plain_product(code, lasso.atoms()), {}).code, code), 1e-9);
}

TEST(Lasso, GivesAZeroProbeNoCode) {
  Lasso lasso(unit_rows(Problems(1).uniform(5, 3)));
  EXPECT_THAT(lasso.solve(DoubleVector::Zero(5), {}), testing::IsEmpty());
  EXPECT_THAT(lasso.solve(DoubleVector::Zero(5), {.tolerance = 0.1}), testing::IsEmpty());
}

}  // namespace
}  // namespace familiar
