// Joins the finder to the embedder.
#include "face/pipeline.h"

#include <utility>

namespace familiar::face {

Pipeline::Pipeline(nn::Network short_range, nn::Network full_range, nn::Network mesh, nn::Network embedding)
    : finder({std::move(short_range), Detector::Range::kShort}, {std::move(full_range), Detector::Range::kFull},
             Mesh(std::move(mesh))),
      embedder(std::move(embedding)) {}

std::vector<Face> Pipeline::describe(image::View picture, const FindOptions& options, bool mirrored) {
  std::vector<Shape> shapes;
  finder.find(picture, options, shapes);
  std::vector<Face> faces;
  faces.reserve(shapes.size());
  for (const Shape& shape : shapes) faces.push_back(embedder.describe(picture, shape, mirrored));
  return faces;
}

}  // namespace familiar::face
