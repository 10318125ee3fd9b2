// Aligns a face, judges the crop and embeds it.
#include "face/embedder.h"

#include <utility>

#include "base/error.h"
#include "face/input.h"
#include "face/vectors.h"
#include "image/warp.h"

namespace familiar::face {

Embedder::Embedder(nn::Network network) : network_(std::move(network)) {
  if (network_.output_count() != 1)
    fail("invalid-model", "embedder.bin has ", network_.output_count(), " outputs, but an embedder has one.");
}

Face Embedder::describe(image::View picture, const Shape& shape) {
  const image::MutableView aligned = input_of(network_);
  warp(picture, image::alignment(shape.landmarks, aligned.width), aligned);
  Face face{.shape = shape, .quality = assess(shape, aligned, picture.box()), .embedding = {}};
  network_.run();
  face.embedding.assign(network_.output(0).begin(), network_.output(0).end());
  normalize(face.embedding);
  return face;
}

}  // namespace familiar::face
