// Fits Face Mesh to a region, for landmarks, outline and pose.
#pragma once

#include "face/region.h"
#include "image/align.h"
#include "image/image.h"
#include "nn/network.h"

namespace familiar::face {

/// A face's geometry, in the picture's pixels.
struct Shape {
  image::Landmarks landmarks;
  /// Bounds the outline, from forehead to chin. It can reach outside the picture.
  image::Box box;
  /// Where to fit the mesh next time.
  Region region;
  /// From cheek to cheek, as it would be if the face looked at the camera.
  float width = 0;
  /// How far the head is turned aside, and up or down, in degrees from 0 to 90.
  float yaw = 0;
  float pitch = 0;
  /// The mesh's logit that there is a face at all.
  float presence = 0;
};

/// Face Mesh (Kartynnik et al., 2019), cut down to `kMeshPoints`.
class Mesh {
 public:
  /// Fails with `invalid-model` if `network` is not the mesh.
  explicit Mesh(nn::Network network);

  /// The face in `region`. If it turns out to lie well off that, the mesh is fitted again where it does lie.
  Shape fit(image::View picture, const Region& region);

 private:
  Shape fit_once(image::View picture, const Region& region);

  nn::Network network_;
};

}  // namespace familiar::face
