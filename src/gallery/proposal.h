// A label that self-training considers for one unlabelled face, and the verdict on it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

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

/// What the proposals of one round are held to.
struct Standards {
  /// What a learned face must score against the enrolled samples alone. 95 % of strangers fail that, and few of a
  /// person's own faces, even masked.
  static constexpr Evidence kAnchor = 1.7F;
  /// This far above the threshold a face is beyond doubt: a hundred times fewer strangers get there.
  static constexpr Evidence kBeyondDoubt = 1;

  /// The evidence that a name needs, and how far below it the lowest of the `Bars` is.
  Evidence threshold = 0;
  Evidence drop = 0;

  [[nodiscard]] bool is_beyond_doubt(const Match& match) const { return match.enrolled > threshold + kBeyondDoubt; }
};

/// The direction of the faces' mean, which averages out what is peculiar to each. There is at least one.
Vector mean_face(std::span<const Proposal* const> proposals);

/// Appends to `chain` those of `others` that can be reached from it in steps of at least this plain cosine.
void extend_chain(std::vector<const Proposal*>& chain, std::span<const Proposal* const> others, float cosine,
                  const Calibration& calibration);

}  // namespace familiar::gallery
