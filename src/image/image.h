// RGBA pictures, owned and viewed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "image/geometry.h"

namespace familiar::image {

inline constexpr int kChannels = 4;

/// Rows of RGBA pixels that someone else owns. Nothing in the core gives alpha a meaning.
template <typename Byte>
struct BasicView {
  Byte* data = nullptr;
  int width = 0;
  int height = 0;
  /// Pixels from the start of one row to the start of the next.
  int stride = width;

  [[nodiscard]] Byte* at(int x, int y) const {
    return data + (static_cast<std::ptrdiff_t>(y) * stride + x) * kChannels;
  }

  /// The rectangle lies inside this view.
  [[nodiscard]] BasicView crop(int x, int y, int columns, int rows) const { return {at(x, y), columns, rows, stride}; }

  [[nodiscard]] Box box() const { return {0, 0, static_cast<float>(width), static_cast<float>(height)}; }

  operator BasicView<const Byte>() const { return {data, width, height, stride}; }
};

using View = BasicView<const std::uint8_t>;
using MutableView = BasicView<std::uint8_t>;

/// Owns its pixels, which start out undefined.
class Image {
 public:
  Image() = default;
  Image(int width, int height);

  [[nodiscard]] View view() const { return {pixels_.get(), width_, height_}; }
  MutableView mutable_view() { return {pixels_.get(), width_, height_}; }
  std::span<std::uint8_t> bytes() { return {pixels_.get(), static_cast<std::size_t>(width_) * height_ * kChannels}; }

 private:
  int width_ = 0;
  int height_ = 0;
  // A vector would clear hundreds of megabytes that are about to be overwritten.
  std::unique_ptr<std::uint8_t[]> pixels_;  // NOLINT(modernize-avoid-c-arrays)
};

/// Makes every pixel black.
void clear(MutableView target);

/// Swaps left and right.
void mirror(MutableView target);

/// Turns whole BGRA pixels into RGBA.
void swap_red_and_blue(std::span<std::uint8_t> pixels);

/// The brightness of the pixel at `rgba`, from 0 to 255, by the weights of ITU-R BT.601.
inline float luma(const std::uint8_t* rgba) { return 0.299F * rgba[0] + 0.587F * rgba[1] + 0.114F * rgba[2]; }

}  // namespace familiar::image
