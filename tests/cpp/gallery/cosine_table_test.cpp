// Compares the fixed-point table with float dot products.
#include "gallery/cosine_table.h"

#include <gtest/gtest.h>

#include "support/problems.h"

namespace familiar::gallery {
namespace {

TEST(CosineTable, AgreesWithFloatsAtEveryDimension) {
  for (const Index dimension : {2, 31, 32, 33, 192, 2048}) {
    Matrix rows = Problems(1).unit(6, dimension);
    rows.row(1) = -rows.row(0);
    rows.row(2) = Vector::Unit(dimension, 0);
    CosineTable table(dimension);
    for (const auto row : rows.rowwise()) table.push_back(table.probe(row));
    for (const auto probe : rows.rowwise()) {
      const std::vector<float> cosines = table.cosines(table.probe(probe));
      for (Index row = 0; row < rows.rows(); ++row) EXPECT_NEAR(cosines.at(row), probe.dot(rows.row(row)), 1e-4);
    }
  }
}

TEST(CosineTable, RemovalMovesTheLastRowIntoTheGap) {
  CosineTable table(3);
  for (Index axis = 0; axis < 3; ++axis) table.push_back(table.probe(Vector::Unit(3, axis)));
  table.swap_remove(0);
  table.swap_remove(1);
  ASSERT_EQ(table.size(), 1);
  EXPECT_FLOAT_EQ(table.cosine(table.probe(Vector::Unit(3, 2)), 0), 1);
}

}  // namespace
}  // namespace familiar::gallery
