// Finds the directions along which a set of rows extends most.
#include "classify/principal_axes.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "base/error.h"

namespace familiar {

PrincipalAxes principal_axes(const DoubleView& rows, Index limit, double scale) {
  if (rows.size() == 0) return {.axes = DoubleMatrix(0, rows.cols()), .energies = {}};
  const bool wide = rows.rows() < rows.cols();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(wide ? gram(rows) : scatter(rows));
  if (solver.info() != Eigen::Success) fail("degenerate-data", "The eigenvalues of the data did not converge.");

  const DoubleVector energies = solver.eigenvalues().reverse();
  const double least = kRankTolerance * kRankTolerance * std::max(energies[0], scale * scale);
  const Index count = std::min(limit, (energies.array() > least).count());
  DoubleMatrix axes(count, energies.size());
  for (Index i = 0; i < count; ++i) axes.row(i) = solver.eigenvectors().col(energies.size() - 1 - i);
  if (wide) axes = unit_rows(times(axes, rows));
  return {.axes = std::move(axes), .energies = energies.head(count)};
}

}  // namespace familiar
