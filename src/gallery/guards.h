// Decides which proposed labels are safe to learn.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "gallery/proposal.h"

namespace familiar::gallery {

/// Lives for one run of self-training, over which it remembers whose labels failed an `audit`.
class Guards {
 public:
  Guards(std::shared_ptr<const Prior> prior, double false_accept_rate);

  /// Gives each proposal its verdict.
  void judge(std::span<Proposal> proposals, const Matcher& matcher);

  /// Looks at all the faces that each person now attracts. If together they are unlike the enrolled samples, then a
  /// lucky face of a stranger has let the rest in; if one of them is nothing like those, the person is drifting. After
  /// one such finding `judge` lets the person learn only what is beyond doubt, and after two nothing. Returns whether
  /// there was any.
  bool audit(std::span<const Proposal> proposals, const Matcher& matcher);

 private:
  [[nodiscard]] std::optional<Refusal> screen(const Proposal& proposal) const;
  void follow_track(std::span<Proposal* const> frames, const Matcher& matcher) const;

  std::shared_ptr<const Prior> prior_;
  double false_accept_rate_;
  /// The evidence that a name needs, and the least that any label needs, as of the last `judge`.
  Evidence threshold_ = 0;
  Evidence lowest_bar_ = 0;
  std::map<const Person*, int> findings_;
};

}  // namespace familiar::gallery
