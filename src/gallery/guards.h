// Decides which proposed labels are safe to learn.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gallery/audit.h"
#include "gallery/bars.h"

namespace familiar::gallery {

/// Lives for one run of self-training.
class Guards {
 public:
  Guards(std::shared_ptr<const Prior> prior, double false_accept_rate);

  /// Proposes the candidate who clears their bar by the most.
  void choose(Proposal& proposal, std::vector<Match> candidates) const;

  /// Gives each proposal its verdict. They are in the order of their pictures.
  void judge(std::span<Proposal> proposals, const Matcher& matcher);

  /// Runs the `Audit` on judged proposals. Returns whether it found anything, which `judge` then refuses.
  bool audit(std::span<const Proposal> proposals, const Matcher& matcher) {
    return audit_.inspect(proposals, matcher, standards_);
  }

 private:
  [[nodiscard]] std::optional<Refusal> screen(const Proposal& proposal) const;
  void follow_track(std::span<Proposal* const> frames, const Matcher& matcher) const;

  std::shared_ptr<const Prior> prior_;
  double false_accept_rate_;
  /// As of the last `judge`.
  Standards standards_;
  Bars bars_;
  Audit audit_;
};

}  // namespace familiar::gallery
