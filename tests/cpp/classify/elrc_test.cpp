// Tests LRC and ELRC against their definitions, and their solvers against each other.
#include "classify/elrc.h"

#include <gmock/gmock.h>

#include "classify/variant_dictionary.h"
#include "classify/variant_metric.h"
#include "support/errors.h"
#include "support/problems.h"

namespace familiar {
namespace {

using testing::HasSubstr;

constexpr int kClasses = 3;
constexpr Index kDimension = 24;

struct Regression {
  Matrix samples;
  Matrix variants;
  Matrix probes;

  [[nodiscard]] DoubleMatrix residuals(const ElrcOptions& options) const {
    return to_double(
        Elrc(samples, cyclic_labels(samples.rows(), kClasses), variants, options).classify(probes).residuals);
  }

  /// Ridge regression on each class's [X_i; D] by Gauss-Jordan elimination, with nothing shared between classes.
  [[nodiscard]] DoubleMatrix defined_residuals(double ridge) const {
    const std::vector<DoubleMatrix> classes = split_by_class(samples, cyclic_labels(samples.rows(), kClasses));
    DoubleMatrix result(probes.rows(), kClasses);
    for (int label = 0; label < kClasses; ++label) {
      const Index size = classes[label].rows() + variants.rows();
      DoubleMatrix basis(size, kDimension);
      basis << classes[label], to_double(variants);
      DoubleMatrix system(size, size + probes.rows());
      system << plain_product(basis, transposed(basis)), plain_product(basis, transposed(to_double(probes)));
      for (Index i = 0; i < size; ++i) system(i, i) += ridge;
      for (Index i = 0; i < size; ++i) {
        const DoubleVector pivot = system.row(i) / system(i, i);
        for (Index k = 0; k < size; ++k) system.row(k) -= system(k, i) * pivot;
        system.row(i) = pivot;
      }
      const DoubleMatrix rest = to_double(probes) - plain_product(transposed(system.rightCols(probes.rows())), basis);
      result.col(label) = rest.rowwise().norm();
    }
    return result;
  }
};

Regression full_rank(unsigned seed, Index samples, Index variants) {
  Problems problems(seed);
  return {problems.unit(samples, kDimension), problems.unit(variants, kDimension), problems.unit(5, kDimension)};
}

TEST(Elrc, RidgeIsTheJointRegression) {
  // No variants, few, and more than dimensions, which are three ways to factor; then classes larger than the space.
  for (const auto [samples, variants] : {std::pair{9, 0}, {9, 6}, {9, 30}, {90, 6}}) {
    const Regression problem = full_rank(variants, samples, variants);
    EXPECT_LT(gap(problem.residuals({.solver = Solver::kRidge, .ridge = 0.05}), problem.defined_residuals(0.05)), 1e-6);
  }
}

TEST(Elrc, QuasiInverseAndSvdAreLeastSquaresAtFullRank) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    const Regression problem = full_rank(seed, 12, 3 * seed);
    const DoubleMatrix expected = problem.defined_residuals(0);
    EXPECT_LT(gap(problem.residuals({.solver = Solver::kQuasiInverse}), expected), 1e-6);
    EXPECT_LT(gap(problem.residuals({.solver = Solver::kSvd}), expected), 1e-6);
  }
}

TEST(Elrc, RidgeTendsToBothAtAnyRank) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    Regression problem = full_rank(seed, 15, 8);
    if (seed % 3 == 1) problem.samples = Problems(seed).of_rank(15, kDimension, 3);
    if (seed % 3 == 2) {
      problem.variants = variant_dictionary(problem.samples, cyclic_labels(15, kClasses), Differences::kFromMean);
    }
    const DoubleMatrix limit = problem.residuals({.solver = Solver::kSvd});
    EXPECT_LT(gap(problem.residuals({.solver = Solver::kQuasiInverse}), limit), 1e-6);
    double previous = 1;
    for (const double ridge : {1e-1, 1e-3, 1e-6}) {
      const double distance = gap(problem.residuals({.solver = Solver::kRidge, .ridge = ridge}), limit);
      EXPECT_LT(distance, previous);
      previous = distance;
    }
    EXPECT_LT(previous, 1e-5);
  }
}

TEST(Elrc, IgnoresDuplicateAndZeroSamples) {
  const Regression plain = full_rank(1, 6, 4);
  Regression padded = plain;
  padded.samples.resize(15, kDimension);
  padded.samples << plain.samples, Matrix::Zero(3, kDimension), plain.samples * 0.3F;
  for (const Solver solver : {Solver::kQuasiInverse, Solver::kSvd}) {
    EXPECT_LT(gap(padded.residuals({.solver = solver}), plain.residuals({.solver = solver})), 1e-6);
  }
}

// Equation (7) of Chen, Ding and Luo: the residual is |y| sqrt(1 - cos^2), whatever the sample's length or sign.
TEST(Lrc, IsNearestNeighborByAbsoluteCosineWithOneSample) {
  Problems problems(7);
  const DoubleMatrix samples = to_double(to_float(problems.uniform(10, 6)));
  const DoubleMatrix probes = to_double(to_float(problems.uniform(40, 6)));
  const DoubleMatrix cosines = plain_product(unit_rows(probes), transposed(unit_rows(samples)));
  for (const Solver solver : {Solver::kQuasiInverse, Solver::kSvd}) {
    const auto [labels, residuals] =
        Elrc(to_float(samples), cyclic_labels(10, 10), Matrix(), {.solver = solver}).classify(to_float(probes));
    for (Index i = 0; i < probes.rows(); ++i) {
      int nearest = 0;
      cosines.row(i).cwiseAbs().maxCoeff(&nearest);
      EXPECT_EQ(labels[i], nearest);
      EXPECT_LT(gap(to_double(residuals.row(i)), probes.row(i).norm() * (1 - cosines.row(i).array().square()).sqrt()),
                1e-6);
    }
  }
}

TEST(Elrc, TruncatesTheDictionaryAlone) {
  Regression problem = full_rank(2, 6, 0);
  problem.variants = Matrix::Identity(kDimension, kDimension) * 100;
  problem.variants.topRows(5) *= 2;
  Regression leading = problem;
  leading.variants = problem.variants.topRows(5);
  EXPECT_LT(gap(problem.residuals({.rank = 5}), leading.defined_residuals(0)), 1e-6);
}

TEST(Elrc, RefusesToFitEverything) {
  for (const Solver solver : {Solver::kQuasiInverse, Solver::kSvd}) {
    const auto error = [solver](Index samples, Index variants) {
      return error_of([&] { return full_rank(0, samples, variants).residuals({.solver = solver}); });
    };
    EXPECT_EQ(error(6, 21), "no error");
    EXPECT_THAT(error(6, 22), HasSubstr("degenerate-data: The samples of one class and the variants span all 24"));
    EXPECT_THAT(error(6, 24), HasSubstr("degenerate-data: The variants span all 24"));
    EXPECT_THAT(error(72, 0), HasSubstr("degenerate-data: The samples of one class span all 24"));
  }
}

TEST(VariantDictionary, HoldsDifferencesWithinClasses) {
  const Matrix samples{{1, 0}, {9, 9}, {3, 3}, {5, 0}};
  const std::vector labels{0, 1, 0, 0};
  const auto variants = [&](Differences kind) { return to_double(variant_dictionary(samples, labels, kind)); };
  EXPECT_EQ(gap(variants(Differences::kFromMean), DoubleMatrix{{-2, -1}, {0, 2}, {2, -1}}), 0);
  EXPECT_EQ(gap(variants(Differences::kFromReference), DoubleMatrix{{2, 3}, {4, 0}}), 0);
  EXPECT_LT(gap(scatter(variants(Differences::kPairs)), scatter(DoubleMatrix{{2, 3}, {4, 0}, {2, -3}})), 1e-5);
}

TEST(VariantWhitening, InvertsTheRidgedScatter) {
  const Matrix variants = Problems(5).of_rank(30, 10, 4);
  const DoubleMatrix whitening = variant_whitening(variants, 0.25);
  const DoubleMatrix identity = DoubleMatrix::Identity(10, 10);
  const DoubleMatrix ridged = plain_product(transposed(to_double(variants)), to_double(variants)) / 0.25 + identity;
  EXPECT_LT(gap(plain_product(scatter(whitening), ridged), identity), 1e-13);
  EXPECT_LT(gap(variant_whitening(Matrix(0, 10), 0.25), identity), 1e-15);
}

}  // namespace
}  // namespace familiar
