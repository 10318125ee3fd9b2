// Chooses which of a person's accepted faces to keep.
#pragma once

#include <span>
#include <vector>

#include "gallery/calibration.h"

namespace familiar::gallery {

struct Contender {
  SampleId id;
  const Vector* embedding;
  /// The person had it before this run. It wins a close call, so that samples do not come and go for nothing.
  bool is_incumbent;
};

/// Takes the contender least like the person's enrolled samples and those taken so far, until the person is full or
/// only near-duplicates are left. The result keeps the contenders' order.
std::vector<Contender> select_varied(std::span<const Contender> contenders, const Person& person,
                                     const Calibration& calibration);

}  // namespace familiar::gallery
