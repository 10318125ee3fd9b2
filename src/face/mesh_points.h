// Lists the few of Face Mesh's 468 points that the pipeline reads. The packer drops the rest to save download.
#pragma once

#include <array>

namespace familiar::face {

/// Indices into the original mesh, in the order of the packed network's output. Left and right are the image's.
inline constexpr std::array<int, 23> kMeshPoints{
    33,  133, 159, 145,                                        // The left eye: corners and lids
    362, 263, 386, 374,                                        // The right eye
    1,   61,  291,                                             // The nose tip, and the mouth's left and right corners
    10,  332, 389, 454, 288, 379, 152, 150, 58, 234, 162, 103  // The outline, clockwise from the forehead
};

/// Positions in `kMeshPoints`.
enum MeshPoint : unsigned char {
  kLeftEye = 0,
  kRightEye = 4,
  kNoseTip = 8,
  kMouthLeft = 9,
  kMouthRight = 10,
  kForehead = 11,
  kRightCheek = 14,
  kChin = 17,
  kLeftCheek = 20,
};

/// How many points, from `kLeftEye` or `kRightEye` on, surround an eye.
inline constexpr int kPointsPerEye = 4;

}  // namespace familiar::face
