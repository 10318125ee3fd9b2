// Weighs the labels that a lower bar gains against the strangers that it lets in.
#include "gallery/bars.h"

#include <algorithm>
#include <vector>

namespace familiar::gallery {
namespace {

constexpr int kBarSteps = 12;
constexpr int kMostVotesPerPerson = 6;
/// The common bar stays above the threshold of this multiple of the rate, and the other above this evidence.
constexpr double kLaxestMultiple = 100;
constexpr Evidence kLowestBar = 2.6F;
/// A step is taken if it brings this many faces for each stranger expected.
constexpr double kCommonCost = 2;
constexpr double kStarvedCost = 0.6;
/// The surplus that chance does not explain. The second bar drops only after the first, so it needs less.
constexpr double kCommonSurplus = 20;
constexpr double kStarvedSurplus = 3;
constexpr int kMostPassesWhenStarved = 2;

struct Descent {
  Evidence from;
  Evidence to;
  /// How many pairs of a face and a person could pass by chance, times the cost of each that does.
  double chances;
  double least_surplus;
};

Evidence descend(const std::vector<const Match*>& matches, const Descent& descent) {
  Evidence best_bar = descent.from;
  double best_surplus = descent.least_surplus;
  for (int step = 1; step <= kBarSteps && descent.to < descent.from; ++step) {
    const Evidence bar = descent.from + (descent.to - descent.from) * static_cast<float>(step) / kBarSteps;
    double surplus = -descent.chances * (share_above(bar) - share_above(descent.from));
    std::map<const Person*, int> votes;
    for (const Match* match : matches) {
      if (match->evidence > bar && ++votes[match->person] <= kMostVotesPerPerson) surplus += 1;
    }
    if (surplus > best_surplus) {
      best_surplus = surplus;
      best_bar = bar;
    }
  }
  return best_bar;
}

}  // namespace

Bars::Bars(std::span<const Proposal> proposals, const Matcher& matcher, double false_accept_rate)
    : common_(matcher.threshold(false_accept_rate)), starved_(common_) {
  std::vector<const Match*> waiting;
  for (const Proposal& proposal : proposals) {
    if (!proposal.refusal) waiting.push_back(&proposal.match);
  }
  auto unproven = static_cast<double>(proposals.size());
  const auto admit = [&] {
    unproven -= static_cast<double>(std::erase_if(
        waiting, [&](const Match* match) { return match->evidence > common_ && ++passes_[match->person] > 0; }));
  };

  admit();
  const auto people = static_cast<double>(matcher.size());
  common_ = descend(waiting, {.from = common_,
                              .to = matcher.threshold(kLaxestMultiple * false_accept_rate),
                              .chances = kCommonCost * unproven * people,
                              .least_surplus = kCommonSurplus});
  if (common_ == starved_) return;

  admit();
  std::erase_if(waiting, [&](const Match* match) { return !is_starved(match->person); });
  const auto fed = std::ranges::count_if(passes_, [&](const auto& entry) { return !is_starved(entry.first); });
  starved_ = descend(waiting, {.from = common_,
                               .to = kLowestBar,
                               .chances = kStarvedCost * unproven * (people - static_cast<double>(fed)),
                               .least_surplus = kStarvedSurplus});
}

bool Bars::is_starved(const Person* person) const {
  const auto passes = passes_.find(person);
  return passes == passes_.end() || passes->second <= kMostPassesWhenStarved;
}

}  // namespace familiar::gallery
