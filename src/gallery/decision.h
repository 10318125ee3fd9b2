// Turns scores into names, or into the reason for giving none.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gallery/matcher.h"
#include "gallery/observation.h"

namespace familiar::gallery {

enum class Status : std::uint8_t { kMatch, kUncertain, kUnknown, kLowQuality };

struct Decision {
  Status status = Status::kUnknown;
  /// Best first. The first is the person of a match.
  std::vector<Match> candidates;
};

/// Whether the runner-up of a ranking by `score` is too close for the first to be trusted.
bool is_ambiguous(std::span<const Match> ranking, const auto& score) {
  // About 0.04 in cosine: less than two photos of one person differ by chance.
  constexpr Evidence kLeastLead = 0.4F;
  return ranking.size() > 1 && std::invoke(score, ranking[0]) - std::invoke(score, ranking[1]) < kLeastLead;
}

/// Decides on the faces of one picture, whose embeddings have unit length. No name goes to two of them.
std::vector<Decision> decide(const Matcher& matcher, std::span<const Observation> faces, Evidence threshold,
                             bool enrolled_only);

}  // namespace familiar::gallery
