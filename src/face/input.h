// Lets the image functions draw into a network.
#pragma once

#include "image/image.h"
#include "nn/network.h"

namespace familiar::face {

inline image::MutableView input_of(nn::Network& network) {
  return {network.input().data(), network.input_side(), network.input_side()};
}

}  // namespace familiar::face
