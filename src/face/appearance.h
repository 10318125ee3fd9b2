// A cheap signature of how a face looks, which tells the tracker when an old embedding no longer speaks for it.
#pragma once

#include <array>

#include "image/align.h"
#include "image/image.h"

namespace familiar::face {

/// The aligned face's edges at a coarse scale, as a unit vector. Moving, leaning, talking and a change of exposure
/// leave its cosine with an earlier one near 1; a turn of the head, a hand or another person do not.
using Appearance = std::array<float, 2 * 20 * 20>;

Appearance appearance_of(image::View picture, const image::Landmarks& landmarks);

}  // namespace familiar::face
