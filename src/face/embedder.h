// Turns a face in a picture into a vector, with a measure of how far to trust it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "face/mesh.h"
#include "face/quality.h"
#include "nn/network.h"

namespace familiar::face {

struct Face {
  Shape shape;
  Quality quality;
  /// Of unit length.
  std::vector<float> embedding;
};

/// Any network from a face aligned to `image::kAlignedLandmarks` to one vector.
class Embedder {
 public:
  /// Fails with `invalid-model` unless `network` has exactly one output.
  explicit Embedder(nn::Network network);

  Face describe(image::View picture, const Shape& shape);

  [[nodiscard]] const std::string& identity() const { return network_.identity(); }
  [[nodiscard]] int dimension() const { return static_cast<int>(network_.output(0).size()); }

 private:
  nn::Network network_;
};

}  // namespace familiar::face
