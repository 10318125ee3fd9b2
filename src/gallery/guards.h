// Decides which proposed labels are safe to learn.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "gallery/matcher.h"
#include "gallery/pool.h"

namespace familiar::gallery {

enum class Refusal : std::uint8_t {
  kLowQuality,
  kLowScore,
  /// Someone else is nearly as likely, or another face of the picture is likelier.
  kAmbiguous,
  /// Too far from the enrolled samples, however close to the learned ones.
  kUnanchored,
  /// Its track, or the faces that it would let in, speak against the label.
  kInconsistent,
  kRejected,
  /// Right, but the person has such a sample already.
  kRedundant,
};

/// A label for one unlabelled face.
struct Proposal {
  const PooledFace* face = nullptr;
  /// Has no person if the gallery is empty.
  Match match = {};
  /// The runner-up is close, or the labeler chose someone else.
  bool disputed = false;

  /// The verdict: empty for a label that may be learned.
  std::optional<Refusal> refusal = Refusal::kLowScore;
  /// Other frames of its track prove who this is.
  bool on_proven_track = false;
};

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
  [[nodiscard]] Evidence choose_bar(std::span<const Proposal> proposals, const Matcher& matcher) const;
  void follow_track(std::span<Proposal* const> frames, const Matcher& matcher) const;

  std::shared_ptr<const Prior> prior_;
  double false_accept_rate_;
  /// The evidence that a name needs, and that a label needs, as of the last `judge`.
  Evidence threshold_ = 0;
  Evidence bar_ = 0;
  std::map<const Person*, int> findings_;
};

}  // namespace familiar::gallery
