// Turns a picture into a vector of pixels.
#include "classify/pixel_features.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "image/resize.h"
#include "image/warp.h"

namespace familiar {
namespace {

constexpr int kLargestSide = 1024;

image::Image aligned_face(image::View picture, const image::Landmarks& landmarks, int side) {
  const image::Similarity to_picture = image::alignment(landmarks, side);
  require(std::isfinite(to_picture.scale()) && to_picture.scale() > 0,
          "The landmarks give no alignment. They must be five finite points that do not all coincide.");
  const image::Point center = image::mean(landmarks);
  require(center.x >= 0 && center.y >= 0 && center.x <= picture.box().width && center.y <= picture.box().height,
          "The face is at (", center.x, ", ", center.y, "), outside the image. Pass the image that it was found in.");
  image::Image face(side, side);
  image::warp(picture, to_picture, face.mutable_view());
  return face;
}

}  // namespace

Vector pixel_features(image::View picture, int width, int height, const std::optional<image::Landmarks>& landmarks) {
  require(std::min(width, height) >= 1 && std::max(width, height) <= kLargestSide, "The size is ", width, " x ", height,
          ". Each side must be from 1 to ", kLargestSide, ".");
  image::Image face;
  if (landmarks) {
    face = aligned_face(picture, *landmarks, std::max({width, height, static_cast<int>(image::kAlignedSide)}));
    picture = face.view();
  }
  const image::Image small = image::resized(picture, width, height);
  Vector features(width * height);
  for (int i = 0; i < features.size(); ++i) features[i] = image::luma(small.view().at(i % width, i / width));
  return features.normalized();
}

}  // namespace familiar
