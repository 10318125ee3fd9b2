// Chooses the evidence that a label needs.
#pragma once

#include <span>

#include "gallery/proposal.h"

namespace familiar::gallery {

/// As a rule a label needs what a name needs. But behind masks, say, most members score less, and nothing would be
/// learned. The calibration says how many strangers to expect at each lower score, so a clear surplus of faces there
/// must be members: the bars drop for as long as that gains more of them than it lets strangers in. Each person counts
/// for a few faces only, so that neither one frequent stranger nor a small gallery can lower them.
///
/// A bar drops furthest for a person who has learned nothing yet. Their own faces score less than those of someone with
/// many samples, who would otherwise take them.
class Bars {
 public:
  /// All at the threshold.
  explicit Bars(Evidence threshold = 0) : threshold_(threshold) {}
  /// Counts the proposals that have no refusal.
  Bars(std::span<const Proposal> proposals, const Matcher& matcher, double false_accept_rate);

  /// How far the lowest bar is below the threshold.
  [[nodiscard]] Evidence drop() const { return drop_; }
  /// By how much the match clears its bar.
  [[nodiscard]] Evidence clearance(const Match& match) const { return match.evidence - bar(match.teachers); }

 private:
  [[nodiscard]] Evidence bar(std::size_t teachers) const;
  /// The share of strangers that would clear a bar.
  [[nodiscard]] double strangers_let_in(const Matcher::Census& census) const;

  Evidence threshold_;
  Evidence drop_ = 0;
};

}  // namespace familiar::gallery
