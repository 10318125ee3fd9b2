// The metric in which ridge ELRC measures: it discounts the directions along which one person's images vary.
#pragma once

#include "classify/products.h"

namespace familiar {

/// The square matrix W for which, with a variant a row of D and any column e,
///
///     |W e|^2 = min over v of |e - D' v|^2 + ridge |v|^2,    that is    W' W = ridge (D' D + ridge I)^-1.
///
/// So ridge ELRC is ridge LRC on whitened samples and probes, `dot_products(rows, to_float(W))`, and D is factored once
/// for all classes. W never lengthens a vector, and without variants it is the identity. `ridge` must be positive.
DoubleMatrix variant_whitening(const MatrixView& variants, double ridge);

/// W for which W' W = (A + ridge I)^-1, where A is a Gram or scatter matrix. Fails if `ridge` is too small to keep the
/// sum invertible.
DoubleMatrix ridge_factor(DoubleMatrix products, double ridge);

}  // namespace familiar
