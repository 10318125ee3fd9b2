// The rules that keep self-training from learning the wrong face.
#include "gallery/guards.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "gallery/bars.h"

namespace familiar::gallery {
namespace {

/// A wrong label lasts, so learning is never laxer than the default rate, whatever the caller allows for names.
constexpr double kLaxestRate = 0.001;
/// What a learned face must score against the enrolled samples alone. Under 1 % of faces fail that for their own
/// person even when masked, and 97 % of strangers do.
constexpr Evidence kAnchor = 1.9F;
/// This far above the threshold, a face is beyond doubt: a hundred times fewer strangers get there.
constexpr Evidence kBeyondDoubt = 1;

/// Consecutive frames that a track keeps are at least this alike.
constexpr Evidence kTrackLink = 4;

/// How far below the bar the mean of a person's followers, and how far below the anchor any one of them, may fall.
constexpr Evidence kAuditSlack = 0.5F;
constexpr std::size_t kFewestToAverage = 3;

/// Of two faces in one picture with the same label, only the likelier keeps it.
void keep_one_per_picture(std::span<Proposal> proposals) {
  std::map<const Person*, Proposal*> holders;
  std::uint64_t picture = 0;
  for (Proposal& proposal : proposals) {
    if (std::exchange(picture, proposal.face->picture) != proposal.face->picture) holders.clear();
    if (proposal.refusal) continue;
    Proposal*& holder = holders[proposal.match.person];
    Proposal* loser = &proposal;
    if (!holder || holder->match.evidence < proposal.match.evidence) std::swap(holder, loser);
    if (loser) loser->refusal = Refusal::kAmbiguous;
  }
}

/// The direction of the faces' mean, which averages out what is peculiar to each.
Vector mean_face(std::span<const Proposal* const> proposals) {
  Vector sum = Vector::Zero(proposals.front()->face->embedding().size());
  for (const Proposal* proposal : proposals) sum += proposal->face->embedding();
  return sum.normalized();
}

}  // namespace

Guards::Guards(std::shared_ptr<const Prior> prior, double false_accept_rate)
    : prior_(std::move(prior)), false_accept_rate_(std::min(false_accept_rate, kLaxestRate)) {}

/// Every test but that of the score.
std::optional<Refusal> Guards::screen(const Proposal& proposal) const {
  const Match& match = proposal.match;
  if (proposal.face->observation.is_hopeless()) return Refusal::kLowQuality;
  if (!match.person) return Refusal::kLowScore;
  if (proposal.face->is_rejected_for(*match.person)) return Refusal::kRejected;
  if (match.enrolled < kAnchor) return match.trained > threshold_ ? Refusal::kUnanchored : Refusal::kLowScore;
  if (proposal.disputed) return Refusal::kAmbiguous;
  const auto trust = trust_.find(match.person);
  if (trust == trust_.end() || trust->second == Trust::kFull) return std::nullopt;
  if (trust->second == Trust::kNone || !is_beyond_doubt(match)) return Refusal::kInconsistent;
  return std::nullopt;
}

void Guards::follow_track(std::span<Proposal* const> frames, const Matcher& matcher) const {
  std::vector<const Proposal*> proven;
  for (const Proposal* frame : frames) {
    if (!frame->refusal && frame->match.evidence > threshold_) proven.push_back(frame);
  }
  if (proven.empty()) return;
  const Person* person = proven.front()->match.person;
  if (std::ranges::any_of(proven, [&](const Proposal* frame) { return frame->match.person != person; })) {
    for (Proposal* frame : frames) frame->refusal = frame->refusal.value_or(Refusal::kInconsistent);
    return;
  }
  // One lucky frame of a stranger must not vouch for the rest of their visit.
  const auto is_sure = [&](const Proposal* frame) { return is_beyond_doubt(frame->match); };
  if (std::ranges::none_of(proven, is_sure) && matcher.compare(mean_face(frames), *person).enrolled < threshold_)
    return;

  // The proof spreads from frame to similar frame, so it stops at a cut that the tracker missed.
  const Calibration& calibration = prior_->calibration;
  std::vector<Proposal*> waiting;
  for (Proposal* frame : frames) {
    frame->on_proven_track = true;
    if (frame->refusal == Refusal::kLowScore && frame->match.person == person && !screen(*frame))
      waiting.push_back(frame);
  }
  for (std::size_t next = 0; next < proven.size() && !waiting.empty(); ++next) {
    const Vector face = calibration.centered(proven[next]->face->embedding());
    std::erase_if(waiting, [&](Proposal* frame) {
      if (face.dot(calibration.centered(frame->face->embedding())) < calibration.cosine(kTrackLink)) return false;
      frame->refusal.reset();
      proven.push_back(frame);
      return true;
    });
  }
}

void Guards::judge(std::span<Proposal> proposals, const Matcher& matcher) {
  threshold_ = matcher.threshold(false_accept_rate_);
  for (Proposal& proposal : proposals) proposal.refusal = screen(proposal);
  const Bars bars(proposals, matcher, false_accept_rate_);
  lowest_bar_ = bars.lowest();

  std::map<std::uint64_t, std::vector<Proposal*>> tracks;
  for (Proposal& proposal : proposals) {
    // Doubt about who it is means little if it is nobody.
    const bool is_open =
        !proposal.refusal || proposal.refusal == Refusal::kAmbiguous || proposal.refusal == Refusal::kInconsistent;
    if (is_open && proposal.match.evidence <= bars.of(proposal.match.person)) proposal.refusal = Refusal::kLowScore;
    proposal.on_proven_track = false;
    if (proposal.face->observation.track != 0) tracks[proposal.face->observation.track].push_back(&proposal);
  }
  for (const auto& [track, frames] : tracks) follow_track(frames, matcher);
  keep_one_per_picture(proposals);
}

bool Guards::is_beyond_doubt(const Match& match) const { return match.enrolled > threshold_ + kBeyondDoubt; }

/// Averaging takes the noise out of a person's poor photos, so their mean is beyond doubt close to that of the good
/// ones. A look-alike's photos keep their distance.
bool Guards::hides_lookalike(std::span<const Proposal* const> followers, const Person& person) const {
  std::vector<const Proposal*> sure;
  std::vector<const Proposal*> doubtful;
  for (const Proposal* face : followers) (is_beyond_doubt(face->match) ? sure : doubtful).push_back(face);
  if (sure.empty() || doubtful.size() < kFewestToAverage) return false;
  const Calibration& calibration = prior_->calibration;
  const Vector known = static_cast<float>(sure.size()) * mean_face(sure) + person.enrolled.front().embedding;
  const float cosine = calibration.centered(known.normalized()).dot(calibration.centered(mean_face(doubtful)));
  return cosine < calibration.cosine(threshold_ + kBeyondDoubt);
}

bool Guards::audit(std::span<const Proposal> proposals, const Matcher& matcher) {
  std::map<const Person*, std::vector<const Proposal*>> followers;
  for (const Proposal& proposal : proposals) {
    const Match& match = proposal.match;
    if (match.person && !match.person->learned.empty() && match.trained > threshold_ && !proposal.on_proven_track &&
        !proposal.face->observation.is_hopeless())
      followers[match.person].push_back(&proposal);
  }
  // Where the bars dropped, the conditions are hard, and all faces look less like their enrolled photos.
  const Evidence least_mean = lowest_bar_ - kAuditSlack - (threshold_ - lowest_bar_) / 2;
  const auto is_adrift = [](const Proposal* proposal) { return proposal->match.enrolled < kAnchor - kAuditSlack; };
  bool found = false;
  for (const auto& [person, faces] : followers) {
    Trust& trust = trust_[person];
    const Trust before = trust;
    if (std::ranges::any_of(faces, is_adrift) || matcher.compare(mean_face(faces), *person).enrolled < least_mean) {
      trust = trust == Trust::kFull ? Trust::kBeyondDoubtOnly : Trust::kNone;
    } else if (trust == Trust::kFull && hides_lookalike(faces, *person)) {
      trust = Trust::kBeyondDoubtOnly;
    }
    found = found || trust != before;
  }
  return found;
}

}  // namespace familiar::gallery
