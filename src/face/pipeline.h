// From a picture to its faces, with all four networks.
#pragma once

#include <vector>

#include "face/embedder.h"
#include "face/finder.h"

namespace familiar::face {

struct Pipeline {
  Finder finder;
  Embedder embedder;

  /// Fails with `invalid-model` if a network is not what its place calls for.
  Pipeline(nn::Network short_range, nn::Network full_range, nn::Network mesh, nn::Network embedding);

  /// Every face of `picture`, in no particular order. With `mirrored`, each embedding is the mean of the face's and
  /// its mirror image's, which is steadier and takes twice as long.
  std::vector<Face> describe(image::View picture, const FindOptions& options, bool mirrored = false);
};

}  // namespace familiar::face
