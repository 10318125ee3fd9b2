// Groups samples by class.
#include "classify/labels.h"

#include <algorithm>

#include "base/error.h"

namespace familiar {

int count_classes(const MatrixView& samples, Labels labels) {
  require(samples.size() > 0, "There are no samples. At least one is needed.");
  require(std::ssize(labels) == samples.rows(), "There are ", samples.rows(), " samples and ", labels.size(),
          " labels. Each sample needs one label.");
  const auto [least, most] = std::ranges::minmax(labels);
  require(least >= 0, "A label is ", least, ". Classes are counted from zero.");
  return most + 1;
}

std::vector<DoubleMatrix> split_by_class(const MatrixView& samples, Labels labels) {
  std::vector<Index> sizes(count_classes(samples, labels));
  for (const int label : labels) ++sizes[label];
  std::vector<DoubleMatrix> classes(sizes.size());
  for (std::size_t label = 0; label < sizes.size(); ++label) classes[label].resize(sizes[label], samples.cols());
  for (Index i = samples.rows() - 1; i >= 0; --i) {
    classes[labels[i]].row(--sizes[labels[i]]) = samples.row(i).cast<double>();
  }
  return classes;
}

}  // namespace familiar
