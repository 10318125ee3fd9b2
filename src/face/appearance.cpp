// Takes the gradients of a small aligned thumbnail.
#include "face/appearance.h"

#include "face/vectors.h"
#include "image/resize.h"
#include "image/warp.h"

namespace familiar::face {

Appearance appearance_of(image::View picture, const image::Landmarks& landmarks) {
  // The thumbnail spans the template. Of that, the brows to the upper lip count: the rest is background, or talks.
  constexpr int kSide = 32;
  constexpr int kLeft = 6;
  constexpr int kTop = 4;
  constexpr int kCells = 20;
  static_assert(std::tuple_size_v<Appearance> == 2 * kCells * kCells);

  image::Image aligned(2 * kSide, 2 * kSide);
  warp(picture, image::alignment(landmarks, 2 * kSide), aligned.mutable_view());
  const image::Image thumbnail = resized(aligned.view(), kSide, kSide);
  const auto level = [view = thumbnail.view()](int x, int y) { return image::luma(view.at(x, y)); };

  Appearance appearance;
  float* next = appearance.data();
  for (int y = kTop; y < kTop + kCells; ++y) {
    for (int x = kLeft; x < kLeft + kCells; ++x) {
      const image::Point gradient{level(x + 1, y) - level(x - 1, y), level(x, y + 1) - level(x, y - 1)};
      // The root keeps the strong edges that every face has from drowning those that tell people apart.
      const float weight = 1 / std::sqrt(length(gradient) + 4);
      *next++ = gradient.x * weight;
      *next++ = gradient.y * weight;
    }
  }
  normalize(appearance);
  return appearance;
}

}  // namespace familiar::face
