// Inverts positive definite matrices through their Cholesky factor.
#include "classify/cholesky.h"

#include <Eigen/Cholesky>

namespace familiar {

std::optional<DoubleMatrix> inverse_cholesky_factor(DoubleMatrix symmetric, double shift) {
  // A squared pivot this far below its diagonal entry is what rounding leaves of zero.
  constexpr double kSingular = 1e-13;
  symmetric.diagonal().array() += shift;
  const Eigen::LLT<Eigen::MatrixXd> cholesky(symmetric);
  if (cholesky.info() != Eigen::Success) return std::nullopt;
  const auto pivots = cholesky.matrixLLT().diagonal().array();
  if (!(pivots.square() > kSingular * symmetric.diagonal().array()).all()) return std::nullopt;

  // Solving W' L' = I from the right shares its code with the factorization.
  Eigen::MatrixXd transpose = Eigen::MatrixXd::Identity(symmetric.rows(), symmetric.cols());
  cholesky.matrixU().solveInPlace<Eigen::OnTheRight>(transpose);
  return transpose.transpose();
}

}  // namespace familiar
