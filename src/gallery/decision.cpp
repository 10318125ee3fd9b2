// The open-set decision.
#include "gallery/decision.h"

#include <map>

namespace familiar::gallery {
namespace {

/// A track keeps its name down to this far below the threshold, so that a name near it does not flicker.
constexpr Evidence kHysteresis = 0.7F;

Status status_of(const Observation& face, std::span<const Match> ranking, Evidence threshold) {
  if (face.is_hopeless()) return Status::kLowQuality;
  if (!ranking.empty()) {
    const Match& best = ranking.front();
    const Evidence least = threshold - (best.person->name == face.previous_name ? kHysteresis : 0);
    if (best.evidence > least)
      return best.vouched > least && !is_ambiguous(ranking, &Match::evidence) ? Status::kMatch : Status::kUncertain;
  }
  // A poor face can prove who it is, but not that it is nobody.
  return face.problems.empty() ? Status::kUnknown : Status::kLowQuality;
}

}  // namespace

std::vector<Decision> decide(const Matcher& matcher, std::span<const Observation> faces, Evidence threshold,
                             bool enrolled_only) {
  std::vector<Decision> decisions(faces.size());
  std::map<const Person*, Decision*> named;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Decision& decision = decisions[i];
    decision.candidates = matcher.rank(faces[i].embedding, {.enrolled_only = enrolled_only});
    decision.status = status_of(faces[i], decision.candidates, threshold);
    if (decision.status != Status::kMatch) continue;

    Decision*& holder = named[decision.candidates.front().person];
    if (holder && holder->candidates.front().evidence >= decision.candidates.front().evidence) {
      decision.status = Status::kUncertain;
      continue;
    }
    if (holder) holder->status = Status::kUncertain;
    holder = &decision;
  }
  return decisions;
}

}  // namespace familiar::gallery
