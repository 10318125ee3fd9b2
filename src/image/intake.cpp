// Checks a picture's size and assembles its strips.
#include "image/intake.h"

#include <algorithm>

#include "base/error.h"
#include "image/resize.h"

namespace familiar::image {

void check_size(double width, double height) {
  if (width < 1 || height < 1 || width != std::floor(width) || height != std::floor(height))
    fail("invalid-image", "The image is ", width, "x", height, ", but its sides must be whole numbers above 0.");
  if (std::max(width, height) > kMaxSide || width * height > kMaxPixels) {
    fail("image-too-large", "The image is ", width, "x", height, ", but the limits are ", kMaxPixels / 1'000'000,
         " megapixels and ", kMaxSide, " pixels a side.");
  }
}

void Intake::begin(double width, double height) {
  check_size(width, height);
  width_ = static_cast<int>(width);
  height_ = static_cast<int>(height);
  reduction_ = width * height > most_kept_ ? 2 : 1;
  rows_done_ = 0;
  // Freeing first lets the new picture reuse the old one's memory.
  picture_ = {};
  picture_ = Image(width_ / reduction_, height_ / reduction_);
}

std::span<std::uint8_t> Intake::next_strip(std::size_t size) {
  const std::size_t row_bytes = std::max(width_, 1) * kChannels;
  const auto rows = static_cast<int>(size / row_bytes);
  const int rows_left = height_ - rows_done_;
  require(size % row_bytes == 0 && (rows == rows_left || (rows < rows_left && rows % 2 == 0)), "A strip of ", size,
          " bytes does not continue the picture.");
  strip_rows_ = rows;
  if (reduction_ == 1) return {picture_.mutable_view().at(0, rows_done_), size};
  strip_ = Image(width_, rows);
  return strip_.bytes();
}

void Intake::end_strip() {
  if (reduction_ > 1 && strip_rows_ >= reduction_) {
    const MutableView target =
        picture_.mutable_view().crop(0, rows_done_ / reduction_, width_ / reduction_, strip_rows_ / reduction_);
    resize(strip_.view().crop(0, 0, target.width * reduction_, target.height * reduction_), target);
  }
  strip_ = {};
  rows_done_ += strip_rows_;
  strip_rows_ = 0;
}

View Intake::picture() const {
  require(height_ > 0 && rows_done_ == height_, "The picture has ", rows_done_, " of its ", height_, " rows.");
  return picture_.view();
}

}  // namespace familiar::image
