// Says what an embedder's cosines mean, so that every rule of the learner can be stated in one unit.
#pragma once

#include "classify/labels.h"
#include "gallery/records.h"

namespace familiar::gallery {

/// How surprising a cosine would be between two different people, in standard deviations of a normal distribution:
/// one pair of strangers in 44 exceeds 2, and one in 32,000 exceeds 4.
using Evidence = float;

/// The defaults describe the built-in embedder.
struct Calibration {
  Index dimension = 192;
  /// Taken from each unit embedding before any cosine. Empty for an embedder whose vectors spread around the origin.
  Vector center;
  /// The cosine between two different people.
  ImpostorScores strangers = {.mean = 0.011F, .deviation = 0.144F};
  /// The deviation of the normal distribution that fits the upper tail of that cosine's inverse hyperbolic tangent.
  float tail = 0.159F;
  /// The mean cosine between two photos of one person.
  float same_person = 0.72F;

  /// The unit vector on which cosines are taken.
  [[nodiscard]] Vector centered(const VectorView& embedding) const;

  /// (atanh(cosine) - mean) / tail, where the tail widens in step with the deviation of `impostors`.
  [[nodiscard]] Evidence evidence(float cosine, const ImpostorScores& impostors) const;
  /// The plain cosine that is this much evidence.
  [[nodiscard]] float cosine(Evidence evidence) const;

  /// Faces closer than this, a quarter of the usual distance within a person, tell the same story.
  [[nodiscard]] float duplicate_cosine() const { return 1 - (1 - same_person) / 4; }
};

/// Fails with `invalid-argument`.
void validate(const Calibration& calibration);

/// Fits a calibration to embeddings of at least ten people, some of whom have several.
Calibration calibrate(const MatrixView& embeddings, Labels labels);

/// `embedding` at unit length. Fails unless it has `dimension` finite values that are not all zero.
Vector unit_embedding(const VectorView& embedding, Index dimension);

/// The share of pairs of strangers that exceed `evidence`.
double share_above(Evidence evidence);
/// The inverse of `share_above`.
Evidence evidence_for_share(double share);

}  // namespace familiar::gallery
