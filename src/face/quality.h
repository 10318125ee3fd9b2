// Judges how well a face can be recognized, and says what is wrong with it.
#pragma once

#include <string>
#include <vector>

#include "face/mesh.h"
#include "image/image.h"

namespace familiar::face {

struct Quality {
  /// From 0 to 1. Under about 0.15 an embedding says little about who it is.
  float score = 0;
  /// Values of `QualityProblem` in the TypeScript package. Each is bad enough to refuse the face for enrollment.
  std::vector<std::string> problems;
};

/// `aligned` is the face as `image::alignment` cuts it, at any size, and `picture` the bounds of where it came from.
Quality assess(const Shape& shape, image::View aligned, const image::Box& picture);

}  // namespace familiar::face
