// The matrix types of the core. A sample is a row; data is float, and factorizations are double.
#pragma once

#include <Eigen/Core>

#ifdef __EMSCRIPTEN__
static_assert(Eigen::internal::packet_traits<float>::size == 4, "Eigen is scalar unless built with -msse4.2");
#endif

namespace familiar {

using Index = Eigen::Index;
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using MatrixView = Eigen::Ref<const Matrix>;
using Vector = Eigen::RowVectorXf;
using VectorView = Eigen::Ref<const Vector>;

}  // namespace familiar
