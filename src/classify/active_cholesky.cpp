// Updates a Cholesky factor as vectors come and go.
#include "classify/active_cholesky.h"

#include <cmath>

namespace familiar {

bool ActiveCholesky::append(DoubleVector dots) {
  // The squared distance from the span. Float copies of one vector are 1e-14 apart, and video frames 1e-4 or more.
  constexpr double kDependent = 1e-11;
  substitute_forward(dots);
  const double distance = 1 - dots.squaredNorm();
  if (distance < kDependent) return false;
  if (size_ == lower_.rows()) {
    DoubleMatrix larger(2 * size_ + 16, 2 * size_ + 16);
    for (Index i = 0; i < size_; ++i) larger.row(i).head(i + 1) = lower_.row(i).head(i + 1);
    lower_.swap(larger);
  }
  lower_.row(size_).head(size_) = dots;
  lower_(size_, size_) = std::sqrt(distance);
  ++size_;
  return true;
}

void ActiveCholesky::remove(Index position) {
  --size_;
  for (Index i = position; i < size_; ++i) lower_.row(i).head(i + 2) = lower_.row(i + 1).head(i + 2);
  // Each moved row now reaches one past the diagonal. A Givens rotation of two columns clears that entry.
  for (Index i = position; i < size_; ++i) {
    const double length = std::sqrt(lower_(i, i) * lower_(i, i) + lower_(i, i + 1) * lower_(i, i + 1));
    const double cosine = lower_(i, i) / length;
    const double sine = lower_(i, i + 1) / length;
    for (Index row = i; row < size_; ++row) {
      const double left = lower_(row, i);
      const double right = lower_(row, i + 1);
      lower_(row, i) = cosine * left + sine * right;
      lower_(row, i + 1) = cosine * right - sine * left;
    }
  }
}

DoubleVector ActiveCholesky::solve(DoubleVector b) const {
  substitute_forward(b);
  for (Index i = size_ - 1; i >= 0; --i) {
    b[i] /= lower_(i, i);
    b.head(i) -= b[i] * lower_.row(i).head(i);
  }
  return b;
}

void ActiveCholesky::substitute_forward(DoubleVector& b) const {
  for (Index i = 0; i < size_; ++i) b[i] = (b[i] - lower_.row(i).head(i).dot(b.head(i))) / lower_(i, i);
}

}  // namespace familiar
