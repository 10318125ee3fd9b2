// Allocates, copies and clears pictures.
#include "image/image.h"

#include <cstring>

namespace familiar::image {

Image::Image(int width, int height)
    : width_(width), height_(height), pixels_(new std::uint8_t[static_cast<std::size_t>(width) * height * kChannels]) {}

void copy(View source, MutableView target) {
  for (int y = 0; y < source.height; ++y) std::memcpy(target.at(0, y), source.at(0, y), source.width * kChannels);
}

void clear(MutableView target) {
  for (int y = 0; y < target.height; ++y) std::memset(target.at(0, y), 0, target.width * kChannels);
}

}  // namespace familiar::image
