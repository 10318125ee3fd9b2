// Brings a face into the standard pose by five landmarks.
#pragma once

#include <array>

#include "image/geometry.h"

namespace familiar::image {

/// The eyes, the nose tip and the mouth corners; image-left first.
using Landmarks = std::array<Point, 5>;

/// The side of the crop that `kAlignedLandmarks` lie in.
inline constexpr float kAlignedSide = 112;

/// The ArcFace template, which most face embedders are trained on. It is usually written 0.5 less, with
/// pixel centers at whole numbers.
inline constexpr Landmarks kAlignedLandmarks{
    {{38.7946F, 52.1963F}, {74.0318F, 52.0014F}, {56.5252F, 72.2366F}, {42.0493F, 92.8655F}, {71.2299F, 92.7041F}}};

/// The transform for `warp` that cuts out the aligned face as a square of `side` pixels. It is not finite if the
/// landmarks all coincide.
inline Similarity alignment(const Landmarks& landmarks, int side) {
  const Similarity to_template{{kAlignedSide / static_cast<float>(side), 0}, {}};
  return fit_similarity(landmarks, kAlignedLandmarks).inverse() * to_template;
}

}  // namespace familiar::image
