// Joins the finder to the embedder.
#include "face/pipeline.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "face/vectors.h"
#include "image/warp.h"

namespace familiar::face {
namespace {

/// The mesh is fitted to the mirror image anew: most of the gain comes from its landmarks erring in another way.
void add_mirror_image(Face& face, image::View picture, Mesh& mesh, Embedder& embedder) {
  // Wider than the crops that the two networks take from it, and no coarser.
  constexpr float kChipMargin = 2;
  constexpr int kChipSide = 320;
  image::Image chip(kChipSide, kChipSide);
  warp(picture, face.shape.region.view(kChipMargin, kChipSide), chip.mutable_view());
  mirror(chip.mutable_view());
  const Shape shape = mesh.fit(chip.view(), {.center = chip.view().box().center(), .side = kChipSide / kChipMargin});
  if (shape.presence < 0) return;
  const std::vector<float> other = embedder.describe(chip.view(), shape).embedding;
  std::ranges::transform(face.embedding, other, face.embedding.begin(), std::plus());
  normalize(face.embedding);
}

}  // namespace

Pipeline::Pipeline(nn::Network short_range, nn::Network full_range, nn::Network mesh, nn::Network embedding)
    : finder({std::move(short_range), Detector::Range::kShort}, {std::move(full_range), Detector::Range::kFull},
             Mesh(std::move(mesh))),
      embedder(std::move(embedding)) {}

std::vector<Face> Pipeline::describe(image::View picture, const FindOptions& options, bool mirrored) {
  std::vector<Shape> shapes;
  finder.find(picture, options, shapes);
  std::vector<Face> faces;
  faces.reserve(shapes.size());
  for (const Shape& shape : shapes) {
    faces.push_back(embedder.describe(picture, shape));
    if (mirrored) add_mirror_image(faces.back(), picture, finder.mesh(), embedder);
  }
  return faces;
}

}  // namespace familiar::face
