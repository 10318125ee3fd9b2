// Where a face lies, as the stages of the pipeline tell each other.
#pragma once

#include "image/geometry.h"

namespace familiar::face {

/// A square that fits a face and leans with it.
struct Region {
  image::Point center;
  float side = 0;
  /// The direction from the left eye to the right, of unit length.
  image::Point across{1, 0};

  /// The transform for `image::warp` that shows this square upright, `margin` times as wide, in `pixels` a side.
  [[nodiscard]] image::Similarity view(float margin, int pixels) const {
    const auto size = static_cast<float>(pixels);
    return image::Similarity::taking({size / 2, size / 2}, center, across * (side * margin / size));
  }
};

/// `vector` at unit length, or along x if it has none.
inline image::Point direction(image::Point vector) {
  const float size = length(vector);
  return size > 0 ? vector * (1 / size) : image::Point{1, 0};
}

}  // namespace familiar::face
