// Binds the pixel features, and the picture that they are taken from.
#include <optional>

#include "classify/pixel_features.h"
#include "embind/boundary.h"
#include "embind/strips.h"

namespace familiar::bindings {
namespace {

void begin_picture(image::Intake& intake, double width, double height) { intake.begin(width, height); }

/// `points` holds x and y of five landmarks, in the pixels of the caller's picture, or nothing.
Float32Array features_of(const image::Intake& intake, int width, int height, const Float32Array& points) {
  const std::vector<float> values = points.to_vector();
  std::optional<image::Landmarks> landmarks;
  if (!values.empty()) {
    const float scale = 1 / static_cast<float>(intake.reduction());
    auto value = values.begin();
    for (image::Point& point : landmarks.emplace()) point = image::Point{*value++, *value++} * scale;
  }
  const Vector features = pixel_features(intake.picture(), width, height, landmarks);
  return Float32Array(std::span(features.data(), features.size()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(pixels) {
  emscripten::class_<image::Intake>("Picture")
      .constructor()
      .function("beginPicture", guarded<begin_picture>)
      .function("addStrip", guarded<receive_strip>)
      .function("features", guarded<features_of>);
  emscripten::function("checkImageSize", guarded<image::check_size>);
}

}  // namespace familiar::bindings
