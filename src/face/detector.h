// Runs one BlazeFace network on one view of a picture.
#pragma once

#include <cstdint>
#include <vector>

#include "face/region.h"
#include "image/image.h"
#include "nn/network.h"

namespace familiar::face {

struct Detection {
  Region region;
  /// The detector's probability that this is a face.
  float score = 0;
};

/// BlazeFace (Bazarevsky et al., 2019). Each anchor gives a logit, a box and six key points, the eyes first.
class Detector {
 public:
  enum class Range : std::uint8_t { kShort, kFull };

  /// Fails with `invalid-model` if `network` is not the detector of that range.
  Detector(nn::Network network, Range range);

  [[nodiscard]] int side() const { return network_.input_side(); }

  /// The faces in the square of `side()` pixels that `to_picture` places in `picture`, in the picture's coordinates and
  /// best first. Anchors under `min_score` are ignored, and those that see one face are averaged.
  std::vector<Detection> detect(image::View picture, const image::Similarity& to_picture, float min_score);

 private:
  nn::Network network_;
  std::vector<image::Point> anchors_;
};

/// Orders by falling score.
void sort_by_score(std::vector<Detection>& detections);

}  // namespace familiar::face
