// Finds the directions along which a set of rows extends most: its right singular vectors.
#pragma once

#include "classify/products.h"

namespace familiar {

/// A direction counts as absent when the data's extent along it is below this share of its largest extent. Rounding
/// to float leaves about 1e-7 there.
constexpr double kRankTolerance = 1e-6;

struct PrincipalAxes {
  /// Orthonormal rows, the strongest first.
  DoubleMatrix axes;
  /// The squared singular value of each axis.
  DoubleVector energies;
};

/// At most `limit` axes, and no more than the numerical rank of `rows`, which are not centered first. They come from
/// the eigenvectors of the smaller of A A' and A' A, which in double resolves all that float data holds.
/// Singular values below `kRankTolerance` times the larger of `scale` and the largest one are dropped.
PrincipalAxes principal_axes(const DoubleView& rows, Index limit, double scale = 0);

}  // namespace familiar
