// Checks the vectors and numbers that callers pass in.
#pragma once

#include <string_view>

#include "base/linear_algebra.h"

namespace familiar {

/// Fails unless every value is a number whose square, summed over any row, fits a float. Everything in this folder
/// assumes that of its input. `name` is the argument's, for the message.
void require_finite(std::string_view name, const MatrixView& rows);

/// Fails unless the rows are as long as the samples, which have `dimension` values.
void require_dimension(std::string_view name, const MatrixView& rows, Index dimension);

/// Fails unless 0 <= value < 1.
void require_fraction(std::string_view name, double value);

}  // namespace familiar
