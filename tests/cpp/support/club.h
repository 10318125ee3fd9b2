// A seeded club of made-up people for the tests of the gallery.
#pragma once

#include <memory>
#include <string>

#include "gallery/gallery.h"
#include "support/problems.h"

namespace familiar::gallery {

/// Random directions in this many dimensions score about as the built-in embedder's strangers do. It is no multiple of
/// a SIMD step.
inline constexpr Index kClubDimension = 50;

inline Prior club_prior() { return {.calibration = {.dimension = kClubDimension, .center = {}}, .generic_people = {}}; }

inline std::shared_ptr<const Prior> shared_club_prior() { return std::make_shared<const Prior>(club_prior()); }

/// Two photos of one person have a cosine of about 0.8.
inline Vector photo_of(int person, int photo) {
  return Problems(1000 * person + photo + 1).around(Problems(1000 * person).unit(1, kClubDimension), 1, 0.5);
}

/// Enrolled from photo 0, with the next ones learned.
inline Person club_member(int person, int learned) {
  Person record;
  record.name = std::to_string(person);
  for (int photo = 0; photo <= learned; ++photo) {
    const auto id = static_cast<SampleId>(100 * person + photo) + 1;
    (photo == 0 ? record.enrolled : record.learned).push_back({.id = id, .embedding = photo_of(person, photo)});
  }
  return record;
}

}  // namespace familiar::gallery
