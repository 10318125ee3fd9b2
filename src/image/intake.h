// Takes in a picture of any allowed size, strip by strip, in bounded memory.
#pragma once

#include <cstdint>
#include <span>

#include "image/image.h"

namespace familiar::image {

/// Above the 200 megapixels of the largest phone cameras, and the most that Chromium's canvas holds.
inline constexpr int kMaxPixels = 1 << 28;
inline constexpr int kMaxSide = 32767;

/// Fails with `image-too-large` past the limits above, and with `invalid-image` unless both sides are whole and
/// positive.
void check_size(double width, double height);

/// Holds one picture at a time. One with more than `most_kept` pixels is halved each way as it arrives.
class Intake {
 public:
  /// By default the 64-megapixel photos of phones stay whole, and no picture takes more than 256 MiB.
  explicit Intake(int most_kept = kMaxPixels / 4) : most_kept_(most_kept) {}

  /// Starts on a new picture. Fails as `check_size` does.
  void begin(double width, double height);

  /// Where to write the next `size` bytes: whole rows, and an even number of them unless they are the last.
  std::span<std::uint8_t> next_strip(std::size_t size);
  /// Accepts what was written to `next_strip`.
  void end_strip();

  /// Fails unless every row has arrived.
  [[nodiscard]] View picture() const;

  /// How many pixels of the original lie along one of `picture()`.
  [[nodiscard]] int reduction() const { return reduction_; }

 private:
  int most_kept_;
  int width_ = 0;
  int height_ = 0;
  int reduction_ = 1;
  int rows_done_ = 0;
  int strip_rows_ = 0;
  Image picture_;
  Image strip_;
};

}  // namespace familiar::image
