// Tests SRC's decision from a code, and SRC with the identity block against the exact solver.
#include "classify/src.h"

#include <gmock/gmock.h>

#include "classify/occlusion.h"
#include "support/problems.h"

namespace familiar {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatNear;

DoubleVector dense(const SparseFit& fit, Index atoms) {
  DoubleVector code = DoubleVector::Zero(atoms);
  for (const Term& term : fit.code) code[term.atom] = term.coefficient;
  return code;
}

// Over orthogonal samples the lasso takes the penalty off each coordinate: the code is (0.7, -0.5, 0).
TEST(Src, SplitsTheCodeByClass) {
  Src src(5 * Matrix::Identity(3, 3), cyclic_labels(3, 3), {.penalty = 0.1});
  const std::vector<SparseFit> fits = src.classify(Matrix{{8, -6, 0}, {0, 0, 0}});
  const auto near = [](double value) { return FloatNear(static_cast<float>(value), 1e-6F); };
  EXPECT_THAT(fits[0].classes, ElementsAre(FieldsAre(0, near(std::hypot(0.1, 0.6)), near(7. / 12), near(0.7)),
                                           FieldsAre(1, near(std::hypot(0.8, 0.1)), near(5. / 12), near(-0.5))));
  EXPECT_THAT(fits[0].concentration, near((3 * 7. / 12 - 1) / 2));

  const Classification table = tabulate(fits, 3);
  EXPECT_THAT(table.labels, ElementsAre(0, kNoLabel));
  EXPECT_FLOAT_EQ(table.residuals(0, 2), 1);
  EXPECT_EQ(table.residuals.row(1).norm(), 0);
}

TEST(Src, IsExactAmongCandidatesThatHoldTheCode) {
  Problems problems(2);
  const Matrix centers = problems.unit(10, 64);
  const Matrix samples = problems.around(centers, 50, 0.4);
  const Matrix probes = problems.around(centers, 10, 0.4);
  const auto exact = Src(samples, cyclic_labels(50, 10), {.penalty = 0.2}).classify(probes);
  const auto quick = Src(samples, cyclic_labels(50, 10), {.penalty = 0.2, .candidates = 8}).classify(probes);
  const auto single = Src(samples, cyclic_labels(50, 10), {.penalty = 0.2, .candidates = 1}).classify(probes);
  for (int i = 0; i < 10; ++i) {
    EXPECT_GT(exact[i].code.size(), 1);
    EXPECT_LT(gap(dense(quick[i], 50), dense(exact[i], 50)), 1e-12);
    EXPECT_EQ(single[i].code.size(), 1);
  }
  EXPECT_EQ(tabulate(single, 10).labels, cyclic_labels(10, 10));
}

TEST(OccludedSrc, AgreesWithTheExactSolverOnAStoredIdentity) {
  Problems problems(3);
  const Matrix samples = problems.of_rank(12, 24, 8);
  const Matrix probes = problems.unit(3, 24);
  Matrix extended(36, 24);
  extended << samples, Matrix::Identity(24, 24);
  for (const double penalty : {0.0, 0.02}) {
    const auto exact = Src(extended, cyclic_labels(36, 3), {.penalty = penalty}).classify(probes);
    const auto [fits, occlusions] =
        OccludedSrc(samples, cyclic_labels(12, 3), {.penalty = penalty, .precision = 1e-6, .iterations = 20'000})
            .classify(probes);
    for (int i = 0; i < 3; ++i) {
      EXPECT_LT(gap(dense(fits[i], 12), dense(exact[i], 36).head(12)), 1e-3);
      EXPECT_LT(gap(to_double(occlusions.row(i)), dense(exact[i], 36).tail(24)), 1e-3);
    }
  }
}

TEST(OccludedSrc, RecoversACorruptedSample) {
  const Matrix samples = Problems(4).unit(12, 100);
  Matrix probe = samples.row(7);
  probe.middleCols(10, 20).setConstant(1);
  const auto [fits, occlusions] = OccludedSrc(samples, cyclic_labels(12, 4), {.precision = 1e-4}).classify(probe);
  EXPECT_EQ(fits[0].classes.front().label, 3);
  EXPECT_LT(fits[0].classes.front().residual, 1e-3);
  EXPECT_LT(gap(to_double(occlusions), to_double((probe - samples.row(7)) / probe.norm())), 1e-3);
}

}  // namespace
}  // namespace familiar
