// Draws and compares the pictures of the C++ tests.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>

#include "image/image.h"

namespace familiar::image {

/// A picture whose bytes are `value(x, y, channel)`.
template <typename Value>
Image drawn(int width, int height, const Value& value) {
  Image picture(width, height);
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      for (int channel = 0; channel < kChannels; ++channel)
        picture.mutable_view().at(x, y)[channel] = static_cast<std::uint8_t>(value(x, y, channel));
  return picture;
}

inline Image noise(int width, int height, std::mt19937& random) {
  return drawn(width, height, [&](int, int, int) { return random() % 256; });
}

/// The views have one size.
inline int largest_difference(View a, View b) {
  int largest = 0;
  for (int y = 0; y < a.height; ++y)
    for (int i = 0; i < a.width * kChannels; ++i) largest = std::max(largest, std::abs(a.at(0, y)[i] - b.at(0, y)[i]));
  return largest;
}

}  // namespace familiar::image
