// Decides which proposed labels are safe to learn.
#pragma once

#include <cstdint>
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

  /// Looks at all the faces that each person now attracts, for a stranger whom one lucky face has let in, a look-alike
  /// among the person's own faces, or a face nothing like the enrolled ones, to which the person has drifted. `judge`
  /// then lets them learn only what is beyond doubt, and if that does not help, nothing. Returns whether it found any.
  bool audit(std::span<const Proposal> proposals, const Matcher& matcher);

 private:
  /// Which of a person's labels may still be learned.
  enum class Trust : std::uint8_t { kFull, kBeyondDoubtOnly, kNone };

  [[nodiscard]] bool is_beyond_doubt(const Match& match) const;
  [[nodiscard]] bool hides_lookalike(std::span<const Proposal* const> followers, const Person& person) const;
  [[nodiscard]] std::optional<Refusal> screen(const Proposal& proposal) const;
  void follow_track(std::span<Proposal* const> frames, const Matcher& matcher) const;

  std::shared_ptr<const Prior> prior_;
  double false_accept_rate_;
  /// The evidence that a name needs, and the least that any label needs, as of the last `judge`.
  Evidence threshold_ = 0;
  Evidence lowest_bar_ = 0;
  std::map<const Person*, Trust> trust_;
};

}  // namespace familiar::gallery
