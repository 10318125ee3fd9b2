// Chooses the evidence that a label needs.
#pragma once

#include <map>
#include <span>

#include "gallery/proposal.h"

namespace familiar::gallery {

/// As a rule a label needs what a name needs. But behind masks, say, most members score less, and nothing would be
/// learned. The calibration says how many strangers to expect at each lower score, so a clear surplus of faces there
/// must be members: the bar drops for as long as each step gains more of them than it lets strangers in.
///
/// It drops further for the people who still have next to no label, usually for a poor enrolled photo. They are few, so
/// few strangers resemble one. Each person counts for a few faces only, so that neither one frequent stranger nor a
/// small gallery can lower a bar.
class Bars {
 public:
  /// Counts the proposals that have no refusal.
  Bars(std::span<const Proposal> proposals, const Matcher& matcher, double false_accept_rate);

  [[nodiscard]] Evidence of(const Person* person) const { return is_starved(person) ? starved_ : common_; }
  [[nodiscard]] Evidence lowest() const { return starved_; }

 private:
  [[nodiscard]] bool is_starved(const Person* person) const;

  Evidence common_;
  Evidence starved_;
  /// How many faces of each person pass the common bar.
  std::map<const Person*, int> passes_;
};

}  // namespace familiar::gallery
