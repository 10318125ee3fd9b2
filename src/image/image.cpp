// Allocates, clears and mirrors pictures, and reorders their channels.
#include "image/image.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "image/lanes.h"

namespace familiar::image {

Image::Image(int width, int height)
    : width_(width), height_(height), pixels_(new std::uint8_t[static_cast<std::size_t>(width) * height * kChannels]) {}

void clear(MutableView target) {
  for (int y = 0; y < target.height; ++y) std::memset(target.at(0, y), 0, target.width * kChannels);
}

void mirror(MutableView target) {
  for (int y = 0; y < target.height; ++y)
    for (int x = 0; x < target.width / 2; ++x)
      std::swap_ranges(target.at(x, y), target.at(x + 1, y), target.at(target.width - 1 - x, y));
}

void swap_red_and_blue(std::span<std::uint8_t> pixels) {
  std::size_t i = 0;
  for (; i + sizeof(U8x16) <= pixels.size(); i += sizeof(U8x16)) {
    const auto four = load<U8x16>(&pixels[i]);
    store(&pixels[i], __builtin_shufflevector(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15));
  }
  for (; i < pixels.size(); i += kChannels) std::swap(pixels[i], pixels[i + 2]);
}

}  // namespace familiar::image
