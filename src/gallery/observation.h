// What the learner is told about one face.
#pragma once

#include <cstdint>
#include <string>

#include "gallery/records.h"

namespace familiar::gallery {

// Without these initializers, designated ones could not leave the fields out.
// NOLINTBEGIN(readability-redundant-member-init)
struct Observation {
  Vector embedding;
  /// From 0 to 1.
  float quality = 1;
  /// What is wrong with the face, in words for a message. Empty if nothing is.
  std::string problems = {};
  /// The name that the face's track had last, or empty.
  std::string previous_name = {};
  /// Faces with the same number, other than 0, are one person followed through a video.
  std::uint64_t track = 0;
  /// The face's id if it is in the pool, or 0.
  SampleId sample_id = 0;

  /// Faces this poor resemble each other more than their owners. They are never named, learned or grouped.
  [[nodiscard]] bool is_hopeless() const { return quality < 0.15F; }
};
// NOLINTEND(readability-redundant-member-init)

}  // namespace familiar::gallery
