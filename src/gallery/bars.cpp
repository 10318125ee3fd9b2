// Weighs the labels that lower bars gain against the strangers that they let in.
#include "gallery/bars.h"

#include <algorithm>
#include <map>
#include <vector>

namespace familiar::gallery {
namespace {

constexpr int kBarSteps = 12;
constexpr Evidence kDeepestDrop = 1.8F;
/// The part of the drop that even a person with many samples gets.
constexpr float kCommonDrop = 0.3F;
constexpr int kMostVotesPerPerson = 6;
/// The bars drop at all only if there would be a surplus even with this many times the strangers expected, as in a
/// crowd more alike than the calibration's.
constexpr double kCaution = 2;
/// The surplus that chance does not explain. It must also be this share of what passes anyway, or conditions are not
/// hard, and the few labels to gain are not worth the wrong ones.
constexpr double kLeastSurplus = 20;
constexpr double kLeastSurplusShare = 0.1;

int count_votes(const std::vector<const Match*>& matches, const Bars& bars) {
  std::map<const Person*, int> votes;
  int count = 0;
  for (const Match* match : matches) {
    if (bars.clearance(*match) > 0 && ++votes[match->person] <= kMostVotesPerPerson) ++count;
  }
  return count;
}

}  // namespace

Bars::Bars(std::span<const Proposal> proposals, const Matcher& matcher, double false_accept_rate)
    : Bars(matcher.threshold(false_accept_rate)) {
  std::vector<const Match*> waiting;
  for (const Proposal& proposal : proposals) {
    if (!proposal.refusal) waiting.push_back(&proposal.match);
  }
  const double least_surplus = std::max(kLeastSurplus, kLeastSurplusShare * count_votes(waiting, *this));
  const std::size_t proven = std::erase_if(waiting, [&](const Match* match) { return clearance(*match) > 0; });
  const auto unproven = static_cast<double>(proposals.size() - proven);
  const Matcher::Census census = matcher.census();
  const double let_in_anyway = strangers_let_in(census);

  bool is_warranted = false;
  double best_surplus = 0;
  Evidence best_drop = 0;
  Bars lower(threshold_);
  for (int step = 1; step <= kBarSteps; ++step) {
    lower.drop_ = kDeepestDrop * static_cast<float>(step) / kBarSteps;
    const double faces = count_votes(waiting, lower);
    const double strangers = unproven * (lower.strangers_let_in(census) - let_in_anyway);
    is_warranted = is_warranted || faces - kCaution * strangers > least_surplus;
    if (faces - strangers > best_surplus) {
      best_surplus = faces - strangers;
      best_drop = lower.drop_;
    }
  }
  if (is_warranted) drop_ = best_drop;
}

Evidence Bars::bar(std::size_t teachers) const {
  return threshold_ - drop_ * (kCommonDrop + (1 - kCommonDrop) / static_cast<float>(1 + teachers));
}

double Bars::strangers_let_in(const Matcher::Census& census) const {
  double share = 0;
  for (std::size_t teachers = 0; teachers < census.size(); ++teachers)
    share += static_cast<double>(census[teachers]) * share_above(bar(teachers));
  return share;
}

}  // namespace familiar::gallery
