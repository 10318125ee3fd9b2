// Pools a track's embeddings and picks its samples.
#include "face/track.h"

#include <algorithm>
#include <utility>

#include "face/vectors.h"

namespace familiar::face {
namespace {

// Embeddings are taken whenever the face has changed a little, so one person's follow each other closely.
constexpr float kContinuingLikeness = 0.25F;
// However small the steps, a face that has left its evidence this far behind is someone else's.
constexpr float kDriftLikeness = -0.1F;
// Evidence follows good views, so those are held to the first: two clear views of one person are never strangers.
constexpr float kClearQuality = 0.7F;
// A perfect view halves the weight of all before it. A poor one barely touches it, so a name outlasts a turn.
constexpr float kForgetting = 0.5F;

constexpr float kKeptQuality = 0.3F;
// Each kept view lowers the likeness at which the next is redundant, so the last places go to really new views.
constexpr float kRedundantLikeness = 0.85F;
constexpr float kRedundancyStep = 0.025F;
constexpr std::size_t kMostKept = 12;
// Someone who stays for hours goes on being learned, as the light changes or after their samples were dropped.
constexpr double kKeptMs = 60'000;

}  // namespace

float Likeness::operator()(std::span<const float> a, std::span<const float> b) const {
  return (cosine(a, b) - stranger_cosine) / (1 - stranger_cosine);
}

float Track::claim(const Face& next, const Likeness& likeness) const {
  const float to_evidence = likeness(next.embedding, evidence);
  const bool both_clear = !anchor.empty() && next.quality.score >= kClearQuality;
  if (to_evidence < kDriftLikeness || (both_clear && likeness(next.embedding, anchor) < 0)) return -1;
  return std::max(to_evidence, likeness(next.embedding, face.embedding)) - kContinuingLikeness;
}

void Track::absorb(Face next) {
  face = std::move(next);
  if (anchor.empty() && face.quality.score >= kClearQuality) anchor = face.embedding;
  const float weight = std::max(face.quality.score * face.quality.score, 1e-3F);
  evidence_weight *= 1 - kForgetting * weight;
  evidence.resize(face.embedding.size());
  for (std::size_t i = 0; i < evidence.size(); ++i)
    evidence[i] = evidence[i] * evidence_weight + face.embedding[i] * weight;
  normalize(evidence);
  evidence_weight += weight;
}

void Track::consider_keeping(const Likeness& likeness) {
  std::erase_if(kept, [this](const KeptView& view) { return std::abs(embedded_at_ms - view.time_ms) > kKeptMs; });
  const float redundant = kRedundantLikeness - kRedundancyStep * static_cast<float>(kept.size());
  keep = kept.size() < kMostKept && face.quality.score >= kKeptQuality &&
         std::ranges::none_of(
             kept, [&](const KeptView& view) { return likeness(view.embedding, face.embedding) > redundant; });
  if (keep) kept.push_back({face.embedding, embedded_at_ms});
}

}  // namespace familiar::face
