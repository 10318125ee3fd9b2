// Turns a picture into the vector that the papers classify: gray, resized, of unit length.
#pragma once

#include <optional>

#include "base/linear_algebra.h"
#include "image/align.h"
#include "image/image.h"

namespace familiar {

/// `width` x `height` values, row by row, each the mean brightness of the area that it covers; all zero for a black
/// picture. With landmarks they cover the aligned square around that face, and otherwise the whole picture.
Vector pixel_features(image::View picture, int width, int height, const std::optional<image::Landmarks>& landmarks);

}  // namespace familiar
