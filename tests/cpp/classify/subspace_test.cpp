// Tests the neighbor graph against a plain search, and PCA, LDA and SDA against their eigenproblems.
#include "classify/subspace.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "classify/neighbor_graph.h"
#include "support/errors.h"
#include "support/problems.h"

namespace familiar {
namespace {

using Pairs = std::multiset<std::pair<int, int>>;
using testing::HasSubstr;

Pairs plain_graph(const Matrix& samples, int neighbors) {
  Pairs pairs;
  for (int i = 0; i < samples.rows(); ++i) {
    const Vector distances = (samples.rowwise() - samples.row(i)).rowwise().squaredNorm();
    std::vector<std::pair<float, int>> others;
    for (int j = 0; j < samples.rows(); ++j) {
      if (j != i) others.emplace_back(distances[j], j);
    }
    std::ranges::partial_sort(others, others.begin() + neighbors);
    for (const auto& [distance, j] : std::span(others).first(neighbors)) {
      if (!pairs.contains(std::minmax(i, j))) pairs.emplace(std::minmax(i, j));
    }
  }
  return pairs;
}

TEST(NeighborGraph, MatchesAPlainSearchAcrossTilesAndFarFromTheOrigin) {
  const Matrix samples = to_float(Problems(1).uniform(300, 4)).array() + 1000;
  Pairs found;
  for (const auto [from, to] : neighbor_graph(samples, 3)) found.emplace(from, to);
  EXPECT_EQ(found, plain_graph(samples, 3));
}

TEST(NeighborGraph, JoinsAllOfTooFewSamples) {
  EXPECT_EQ(neighbor_graph(Matrix::Zero(4, 2), 5).size(), 6);
  EXPECT_EQ(neighbor_graph(Matrix::Zero(1, 2), 5).size(), 0);
  EXPECT_EQ(neighbor_graph(Matrix(0, 2), 5).size(), 0);
}

/// The two sides of SDA's eigenproblem, from their definitions in the original space.
struct Pencil {
  DoubleMatrix between;
  DoubleMatrix total;

  Pencil(const Matrix& samples, Labels labels, const Matrix& unlabeled, double alpha, double beta)
      : between(DoubleMatrix::Zero(samples.cols(), samples.cols())),
        total(beta * DoubleMatrix::Identity(samples.cols(), samples.cols())) {
    const auto outer = [](const DoubleMatrix& rows) { return plain_product(transposed(rows), rows); };
    const DoubleVector mean = mean_row(to_double(samples));
    for (const DoubleMatrix& members : split_by_class(samples, labels)) {
      between += members.rows() * outer(mean_row(members) - mean);
      total += outer(members.rowwise() - mean);
    }
    const Matrix pool = pool_of(samples, unlabeled);
    for (const auto& [i, j] : plain_graph(pool, 5)) total += alpha * outer(to_double(pool.row(i) - pool.row(j)));
  }

  void expect_solved_by(const Projection& projection) const {
    const DoubleMatrix directions = to_double(projection.directions);
    const DoubleMatrix left = plain_product(directions, between);
    const DoubleMatrix right = plain_product(directions, total);
    // With every nonzero eigenpair found, S_B is the sum of lambda (T v) (T v)' / (v' T v).
    DoubleMatrix rebuilt = DoubleMatrix::Zero(between.rows(), between.cols());
    for (Index i = 0; i < directions.rows(); ++i) {
      EXPECT_NEAR(directions.row(i).norm(), 1, 1e-6);
      EXPECT_LT(gap(left.row(i), projection.eigenvalues[i] * right.row(i)), 1e-5);
      rebuilt += plain_product(transposed(left.row(i)), right.row(i)) / right.row(i).dot(directions.row(i));
    }
    EXPECT_LT(gap(rebuilt, between), 1e-4);
    EXPECT_TRUE(std::ranges::is_sorted(projection.eigenvalues, std::greater()));
  }
};

struct Shape {
  const char* name;
  Index labeled;
  int classes;
  Index dimension;
  Index rank;
};

class Discriminant : public testing::TestWithParam<Shape> {};

TEST_P(Discriminant, SolvesItsEigenproblem) {
  const auto [name, labeled, classes, dimension, rank] = GetParam();
  for (unsigned seed = 0; seed < 2; ++seed) {
    const Matrix pool = Problems(seed).of_rank(labeled + 10, dimension, rank);
    const Matrix samples = pool.topRows(labeled);
    const Matrix unlabeled = pool.bottomRows(10);
    const std::vector<int> labels = cyclic_labels(labeled, classes);
    const Projection sda = fit_subspace(samples, labels, unlabeled, {.fit = {.alpha = 0.3, .beta = 0.2}});
    EXPECT_EQ(sda.directions.rows(), std::min<Index>(classes - 1, rank));
    EXPECT_LT(gap(to_double(sda.mean), mean_row(to_double(samples))), 1e-6);
    Pencil(samples, labels, unlabeled, 0.3, 0.2).expect_solved_by(sda);
    Pencil(samples, labels, unlabeled, 0, 0.1)
        .expect_solved_by(fit_subspace(samples, labels, unlabeled, {.method = SubspaceMethod::kLda}));
  }
}

INSTANTIATE_TEST_SUITE_P(, Discriminant,
                         testing::Values(Shape{"ManySamples", 30, 4, 8, 8}, Shape{"ManyDimensions", 10, 4, 40, 40},
                                         Shape{"OneSampleAClass", 5, 5, 30, 30}, Shape{"ManyClasses", 40, 20, 6, 6},
                                         Shape{"RankDeficient", 20, 8, 12, 3},
                                         Shape{"WideAndRankDeficient", 12, 6, 30, 4}),
                         [](const auto& test) { return test.param.name; });

TEST(Sda, NamesWhyItHasNoSolution) {
  const auto error = [](const Matrix& samples, int classes, double beta) {
    return error_of([&] { fit_sda(samples, cyclic_labels(samples.rows(), classes), {}, {.alpha = 0, .beta = beta}); });
  };
  EXPECT_THAT(error(Problems(0).unit(6, 3), 1, 0.1), HasSubstr("degenerate-data: There is one class"));
  EXPECT_THAT(error(Matrix{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, 2, 0.1), HasSubstr("The classes have the same mean"));
  EXPECT_THAT(error(Problems(0).of_rank(20, 8, 3), 2, 0), HasSubstr("singular and beta is 0"));
}

TEST(Pca, DiagonalizesTheCovariance) {
  for (const auto [count, dimension] : {std::pair{30, 8}, {8, 30}}) {
    const Matrix samples = Problems(count).of_rank(count, dimension, 5);
    const Projection pca = fit_pca(samples, kAllDimensions);
    ASSERT_EQ(pca.directions.rows(), 5);
    const DoubleMatrix coordinates = to_double(pca.apply(samples));
    EXPECT_LT(gap(scatter(coordinates) / (count - 1), DoubleMatrix(pca.eigenvalues.cast<double>().asDiagonal())), 1e-6);
    EXPECT_LT(gap(plain_product(coordinates, to_double(pca.directions)), to_double(samples.rowwise() - pca.mean)),
              1e-6);
    EXPECT_EQ(gap(to_double(fit_pca(samples, 2).eigenvalues), to_double(pca.eigenvalues.head(2))), 0);
  }
}

}  // namespace
}  // namespace familiar
