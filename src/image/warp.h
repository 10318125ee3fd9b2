// Cuts a rotated, scaled rectangle out of a picture.
#pragma once

#include "image/geometry.h"
#include "image/image.h"

namespace familiar::image {

/// Fills `target` from `source`, where `to_source` takes the target's coordinates to the source's. It interpolates
/// bilinearly, after averaging areas where it shrinks enough to alias. What lies outside the source is black, and so is
/// everything if the transform is not finite. No side of either picture exceeds 32,767 pixels.
void warp(View source, const Similarity& to_source, MutableView target);

}  // namespace familiar::image
