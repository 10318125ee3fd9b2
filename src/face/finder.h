// Finds every face of a picture once: the detectors propose, and the mesh disposes.
#pragma once

#include <optional>
#include <vector>

#include "face/detector.h"
#include "face/mesh.h"

namespace familiar::face {

struct FindOptions {
  /// The narrowest face to look for, in pixels. Faces down to half of it are kept if they turn up.
  float min_face_size = 64;
  /// Also looks for faces turned by 90, 180 and 270 degrees.
  bool any_orientation = false;
  /// For a video, which gives each face many chances: a little recall on the narrowest faces goes for half the tiles.
  bool hurried = false;
};

/// Fails with `invalid-argument` if an option is out of range.
void validate(const FindOptions& options);

/// Whether two regions lie on one face.
bool coincide(const Region& a, const Region& b);

class Finder {
 public:
  Finder(Detector short_range, Detector full_range, Mesh mesh);

  /// Appends the faces of `picture` that `faces` lacks. Those that it has cost no work.
  void find(image::View picture, const FindOptions& options, std::vector<Shape>& faces);

  /// The face at or near `region`, where one was a moment ago.
  std::optional<Shape> follow(image::View picture, const Region& region);

  Mesh& mesh() { return mesh_; }

 private:
  /// The face that the short-range detector sees when it is shown `region` upright and at its best size.
  std::optional<Region> second_look(image::View picture, const Region& region, float min_score);
  /// `shape`, or a better fit at a quarter turn. All three networks can read a sideways or upside-down face as an
  /// upright one, whose embedding would then be like that of anyone else so misread.
  Shape right_way_up(image::View picture, const Shape& shape);
  void verify(image::View picture, std::vector<Detection> candidates, float min_width, std::vector<Shape>& faces);

  Detector short_range_;
  Detector full_range_;
  Mesh mesh_;
};

}  // namespace familiar::face
