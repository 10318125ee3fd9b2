// Resizes a picture without aliasing.
#pragma once

#include "image/image.h"

namespace familiar::image {

/// Makes each pixel of `target` the mean of the area of `source` that it covers. The sizes are
/// any that are not zero, and the two axes scale independently.
void resize(View source, MutableView target);

/// The same, into a new picture.
Image resized(View source, int width, int height);

}  // namespace familiar::image
