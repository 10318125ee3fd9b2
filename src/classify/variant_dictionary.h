// Builds the intraclass variant dictionary of ELRC (Chen, Ding and Luo 2014): how images of one person differ.
#pragma once

#include <cstdint>

#include "classify/labels.h"

namespace familiar {

enum class Differences : std::uint8_t {
  /// Each sample minus the mean of its class.
  kFromMean,
  /// Each later sample of a class minus its first.
  kFromReference,
  /// All pairs within a class. ELRC sees a dictionary D only through D' D, and the n (n - 1) / 2 pairs of a class have
  /// the same D' D as its n differences from the mean times sqrt(n), so those rows stand for them.
  kPairs,
};

/// A variant a row, class by class. A class with one sample adds none.
Matrix variant_dictionary(const MatrixView& samples, Labels labels, Differences differences);

}  // namespace familiar
