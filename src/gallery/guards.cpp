// The rules that keep self-training from learning the wrong face.
#include "gallery/guards.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "gallery/decision.h"

namespace familiar::gallery {
namespace {

/// A wrong label lasts, so learning is never laxer than the default rate, whatever the caller allows for names.
constexpr double kLaxestRate = 0.001;
/// Consecutive frames that a track keeps are at least this alike.
constexpr Evidence kTrackLink = 4;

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

}  // namespace

Guards::Guards(std::shared_ptr<const Prior> prior, double false_accept_rate)
    : prior_(std::move(prior)), false_accept_rate_(std::min(false_accept_rate, kLaxestRate)), audit_(prior_) {}

void Guards::choose(Proposal& proposal, std::vector<Match> candidates) const {
  const auto clearance = [&](const Match& match) { return bars_.clearance(match); };
  std::ranges::stable_sort(candidates, std::greater(), clearance);
  proposal.match = candidates.front();
  proposal.disputed = is_ambiguous(candidates, clearance);
}

/// Every test but that of the score.
std::optional<Refusal> Guards::screen(const Proposal& proposal) const {
  const Match& match = proposal.match;
  if (proposal.face->observation.is_hopeless()) return Refusal::kLowQuality;
  if (!match.person) return Refusal::kLowScore;
  if (proposal.face->is_rejected_for(*match.person)) return Refusal::kRejected;
  if (match.enrolled < Standards::kAnchor)
    return match.trained > standards_.threshold ? Refusal::kUnanchored : Refusal::kLowScore;
  if (proposal.disputed) return Refusal::kAmbiguous;
  if (!audit_.allows(proposal, standards_)) return Refusal::kInconsistent;
  return std::nullopt;
}

void Guards::follow_track(std::span<Proposal* const> frames, const Matcher& matcher) const {
  std::vector<const Proposal*> proven;
  for (const Proposal* frame : frames) {
    if (!frame->refusal && frame->match.evidence > standards_.threshold) proven.push_back(frame);
  }
  if (proven.empty()) return;
  const Person* person = proven.front()->match.person;
  if (std::ranges::any_of(proven, [&](const Proposal* frame) { return frame->match.person != person; })) {
    for (Proposal* frame : frames) frame->refusal = frame->refusal.value_or(Refusal::kInconsistent);
    return;
  }
  // One lucky frame of a stranger must not vouch for the rest of their visit.
  const auto is_sure = [&](const Proposal* frame) { return standards_.is_beyond_doubt(frame->match); };
  if (std::ranges::none_of(proven, is_sure) &&
      matcher.compare(mean_face(frames), *person).enrolled < standards_.threshold)
    return;

  // The proof spreads from frame to similar frame, so it stops at a cut that the tracker missed.
  std::vector<const Proposal*> unproven;
  for (Proposal* frame : frames) {
    frame->on_proven_track = true;
    if (frame->refusal == Refusal::kLowScore && frame->match.person == person && !screen(*frame))
      unproven.push_back(frame);
  }
  extend_chain(proven, unproven, prior_->calibration.cosine(kTrackLink), prior_->calibration);
  const std::set<const Proposal*> reached(proven.begin(), proven.end());
  for (Proposal* frame : frames) {
    if (reached.contains(frame)) frame->refusal.reset();
  }
}

void Guards::judge(std::span<Proposal> proposals, const Matcher& matcher) {
  standards_.threshold = matcher.threshold(false_accept_rate_);
  for (Proposal& proposal : proposals) proposal.refusal = screen(proposal);
  bars_ = Bars(proposals, matcher, false_accept_rate_);
  standards_.drop = bars_.drop();

  std::map<std::uint64_t, std::vector<Proposal*>> tracks;
  for (Proposal& proposal : proposals) {
    // Doubt about who it is means little if it is nobody.
    const bool is_open =
        !proposal.refusal || proposal.refusal == Refusal::kAmbiguous || proposal.refusal == Refusal::kInconsistent;
    if (is_open && bars_.clearance(proposal.match) <= 0) proposal.refusal = Refusal::kLowScore;
    proposal.on_proven_track = false;
    if (proposal.face->observation.track != 0) tracks[proposal.face->observation.track].push_back(&proposal);
  }
  for (const auto& [track, frames] : tracks) follow_track(frames, matcher);
  keep_one_per_picture(proposals);
}

}  // namespace familiar::gallery
