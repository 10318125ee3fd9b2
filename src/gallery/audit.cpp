// The three ways in which self-training goes astray: a frequent stranger, a look-alike, and a slow walk.
#include "gallery/audit.h"

#include <algorithm>
#include <vector>

namespace familiar::gallery {
namespace {

using Followers = std::vector<const Proposal*>;

/// A score this little short of a standard is bad luck, and no finding.
constexpr Evidence kSlack = 0.5F;
/// The more faces someone has in the pool, the likelier it is that one passes by luck, and the more their mean must
/// prove: from the first of these counts on, until at the second it must be beyond doubt.
constexpr float kUsualFollowers = 20;
constexpr float kManyFollowers = 100;
constexpr std::size_t kFewestToAverage = 3;

/// One lucky face of a stranger lets in the rest, but cannot make their mean resemble the enrolled samples.
bool are_strangers(const Followers& followers, const Matcher& matcher, const Standards& standards) {
  const auto is_adrift = [](const Proposal* face) { return face->match.enrolled < Standards::kAnchor - kSlack; };
  if (std::ranges::any_of(followers, is_adrift)) return true;
  const auto count = static_cast<float>(followers.size());
  const float crowding = std::clamp((count - kUsualFollowers) / (kManyFollowers - kUsualFollowers), 0.0F, 1.0F);
  // Where the bars dropped, conditions are hard, and all faces look less like their enrolled photos.
  const Evidence hardship = 1.5F * standards.drop;
  const Evidence least = standards.threshold - hardship - kSlack + crowding * (kSlack + Standards::kBeyondDoubt);
  return matcher.compare(mean_face(followers), *followers.front()->match.person).enrolled < least;
}

/// Averaging takes the noise out of a person's poor photos, so their mean is beyond doubt close to that of the good
/// ones. A look-alike's photos keep their distance.
bool hide_lookalike(const Followers& followers, const Calibration& calibration, const Standards& standards) {
  Followers sure;
  Followers doubtful;
  for (const Proposal* face : followers) (standards.is_beyond_doubt(face->match) ? sure : doubtful).push_back(face);
  if (sure.empty() || doubtful.size() < kFewestToAverage) return false;
  const Vector& enrolled = sure.front()->match.person->enrolled.front().embedding;
  const Vector known = static_cast<float>(sure.size()) * mean_face(sure) + enrolled;
  const float cosine = calibration.centered(known.normalized()).dot(calibration.centered(mean_face(doubtful)));
  return cosine < calibration.cosine(standards.threshold + Standards::kBeyondDoubt);
}

/// The faces that lead in small steps from beyond doubt to well below the threshold. Separate photos do not do that.
/// A turning head does, but then a track vouches for it.
Followers find_walk(const Followers& followers, const Calibration& calibration, const Standards& standards) {
  Followers walk;
  Followers others;
  for (const Proposal* face : followers)
    (face->match.enrolled < standards.threshold - kSlack ? walk : others).push_back(face);
  // Half the usual distance between two photos of a person.
  const float step = (1 + calibration.same_person) / 2;
  extend_chain(walk, others, step, calibration);
  if (std::ranges::none_of(walk, [&](const Proposal* face) { return standards.is_beyond_doubt(face->match); }))
    return {};
  return walk;
}

}  // namespace

bool Audit::inspect(std::span<const Proposal> proposals, const Matcher& matcher, const Standards& standards) {
  std::map<const Person*, Followers> followers_of;
  for (const Proposal& proposal : proposals) {
    const Match& match = proposal.match;
    if (match.person && !match.person->learned.empty() && match.trained > standards.threshold &&
        !proposal.on_proven_track && !proposal.face->observation.is_hopeless())
      followers_of[match.person].push_back(&proposal);
  }

  bool found = false;
  for (const auto& [person, followers] : followers_of) {
    for (const Proposal* step : find_walk(followers, prior_->calibration, standards))
      found = steps_.insert(step->face).second || found;

    Trust& trust = trust_[person];
    const Trust before = trust;
    if (are_strangers(followers, matcher, standards)) {
      trust = trust == Trust::kFull ? Trust::kBeyondDoubtOnly : Trust::kNone;
    } else if (trust == Trust::kFull && hide_lookalike(followers, prior_->calibration, standards)) {
      trust = Trust::kBeyondDoubtOnly;
    }
    found = found || trust != before;
  }
  return found;
}

bool Audit::allows(const Proposal& proposal, const Standards& standards) const {
  if (steps_.contains(proposal.face)) return false;
  const auto trust = trust_.find(proposal.match.person);
  if (trust == trust_.end() || trust->second == Trust::kFull) return true;
  return trust->second == Trust::kBeyondDoubtOnly && standards.is_beyond_doubt(proposal.match);
}

}  // namespace familiar::gallery
