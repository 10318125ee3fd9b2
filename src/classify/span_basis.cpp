// Finds an orthonormal basis by Householder QR with pivoting.
#include "classify/span_basis.h"

#include <Eigen/QR>
#include <algorithm>

#include "classify/principal_axes.h"

namespace familiar {

DoubleMatrix span_basis(const DoubleView& rows, double scale) {
  if (rows.rows() == 0) return rows;
  require_factorable(std::min(rows.rows(), rows.cols()));
  const Eigen::ColPivHouseholderQR<Eigen::MatrixXd> qr(rows.transpose());
  const double least = kRankTolerance * std::max(scale, qr.maxPivot());
  const Index rank = (qr.matrixQR().diagonal().array().abs() > least).count();
  Eigen::MatrixXd basis = Eigen::MatrixXd::Identity(rows.cols(), rank);
  if (rank > 0) basis.applyOnTheLeft(qr.householderQ().setLength(rank));
  return basis.transpose();
}

}  // namespace familiar
