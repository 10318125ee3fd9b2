// A label that self-training considers for one unlabelled face, and the verdict on it.
#pragma once

#include <cstdint>
#include <optional>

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

}  // namespace familiar::gallery
