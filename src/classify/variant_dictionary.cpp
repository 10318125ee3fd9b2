// Builds the intraclass variant dictionary.
#include "classify/variant_dictionary.h"

#include <cmath>

namespace familiar {

Matrix variant_dictionary(const MatrixView& samples, Labels labels, Differences differences) {
  const bool from_reference = differences == Differences::kFromReference;
  DoubleMatrix variants(samples.rows(), samples.cols());
  Index count = 0;
  for (const DoubleMatrix& members : split_by_class(samples, labels)) {
    if (members.rows() < 2) continue;
    const DoubleVector origin = from_reference ? DoubleVector(members.row(0)) : mean_row(members);
    const double weight = differences == Differences::kPairs ? std::sqrt(members.rows()) : 1;
    for (Index i = from_reference ? 1 : 0; i < members.rows(); ++i) {
      variants.row(count++) = weight * (members.row(i) - origin);
    }
  }
  return to_float(variants.topRows(count));
}

}  // namespace familiar
