// Plans the pyramid of tiles on which the full-range detector sees every size of face.
#pragma once

#include <vector>

#include "image/geometry.h"

namespace familiar::face {

/// The picture at one size, and the centers of the detector's views of it.
struct Level {
  int width = 0;
  int height = 0;
  std::vector<image::Point> tile_centers;
};

/// The levels for faces at least `min_face` pixels wide, largest first. The last is one tile with the whole picture.
/// No level is larger than the picture, and the number of tiles grows as the pixels do.
std::vector<Level> plan_levels(int width, int height, float min_face, int tile_side);

}  // namespace familiar::face
