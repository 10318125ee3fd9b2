// Class labels, and the grouping of samples by them.
#pragma once

#include <span>
#include <vector>

#include "classify/products.h"

namespace familiar {

/// The class of each row, counted from zero. A number may go unused: that class has no samples.
using Labels = std::span<const int>;

/// The label of a probe that no class explains.
constexpr int kNoLabel = -1;

struct Classification {
  std::vector<int> labels;
  /// A row for each probe, and a column for each class.
  Matrix residuals;
};

/// The number of classes. Fails unless there is a sample, and one label for each.
int count_classes(const MatrixView& samples, Labels labels);

/// The samples of each class, in their order. Fails like `count_classes`.
std::vector<DoubleMatrix> split_by_class(const MatrixView& samples, Labels labels);

}  // namespace familiar
