// What is known of one person while a video shows them: who they look like, and which views are worth learning.
#pragma once

#include <vector>

#include "face/appearance.h"
#include "face/embedder.h"

namespace familiar::face {

/// Compares the embeddings of any embedder on one scale: 0 where strangers end, and 1 for identical ones.
struct Likeness {
  /// The cosine that one pair of strangers in a thousand exceeds.
  float stranger_cosine = 0;

  [[nodiscard]] float operator()(std::span<const float> a, std::span<const float> b) const;
};

/// Hands out track and stretch numbers. Trackers that share one never repeat each other's.
struct Serials {
  double last_track = 0;
  double last_stretch = 0;
};

struct KeptView {
  std::vector<float> embedding;
  double time_ms = 0;
};

struct Track {
  /// Stays for as long as the face is followed, and across a short absence.
  double id = 0;
  /// Changes at every jump in the picture, across which a look-alike could have taken over. Evidence never spans two.
  double stretch = 0;
  /// This frame's shape, with the quality and the embedding of the last frame that was embedded.
  Face face;
  /// The stretch's embeddings pooled into a unit vector, in which good and recent views count most.
  std::vector<float> evidence;
  /// Whether this frame's face is one to learn from.
  bool keep = false;

  /// The rest is the tracker's own.
  float evidence_weight = 0;
  /// The first clear view, once there has been one.
  std::vector<float> anchor;
  Appearance last_appearance{};
  Appearance embedded_appearance{};
  int frames_since_embedding = 0;
  double embedded_at_ms = 0;
  double seen_at_ms = 0;
  std::vector<KeptView> kept;

  /// How surely `next` is this person, or a negative number if it should not continue the track.
  [[nodiscard]] float claim(const Face& next, const Likeness& likeness) const;

  /// Makes `next` the track's face, and adds it to the evidence.
  void absorb(Face next);

  /// Sets `keep` if the face is good, and unlike the few that were kept in the minute before `embedded_at_ms`.
  void consider_keeping(const Likeness& likeness);
};

}  // namespace familiar::face
