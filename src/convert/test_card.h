// Draws the pictures on which the converter measures how large a network's values get.
#pragma once

#include "base/bytes.h"

namespace familiar::convert {

/// A square RGBA picture, the same for the same seed: a cartoon face among colored patches, stripes and noise.
/// Drawing them keeps real faces out of the build and out of the package.
Bytes draw_test_card(int side, unsigned seed);

}  // namespace familiar::convert
