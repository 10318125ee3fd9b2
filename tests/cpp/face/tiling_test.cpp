// Tests that the tiles cover any picture, and that their number follows its pixels.
#include "face/tiling.h"

#include <gmock/gmock.h>

#include <random>

namespace familiar::face {
namespace {

constexpr int kSide = 192;

std::size_t tiles(int width, int height, float min_face) {
  std::size_t count = 0;
  for (const Level& level : plan_levels(width, height, min_face, kSide)) count += level.tile_centers.size();
  return count;
}

TEST(Tiling, ACameraFrameIsOneTile) {
  EXPECT_EQ(tiles(640, 480, 64), 1);
  EXPECT_EQ(tiles(480, 640, 64), 1);
  EXPECT_EQ(tiles(1, 1, 32), 1);
}

TEST(Tiling, TilesGrowNoFasterThanPixels) {
  for (const int megapixels : {12, 48, 192}) {
    const int unit = static_cast<int>(std::sqrt(megapixels / 12) * 1000);
    EXPECT_LE(tiles(4 * unit, 3 * unit, 64), 5 * megapixels);
  }
}

TEST(Tiling, EveryFaceLiesMostlyInOneTileAtASizeTheDetectorSees) {
  std::mt19937 random(5);
  const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
  for (int trial = 0; trial < 2000; ++trial) {
    const int width = static_cast<int>(between(300, 9000));
    const int height = static_cast<int>(between(300, 9000));
    const float min_face = between(32, 140);
    const float size = min_face * std::pow(static_cast<float>(std::min(width, height)) / 2 / min_face, between(0, 1));
    const image::Box face{between(0, width - size), between(0, height - size), size, size};

    float best_share = 0;
    for (const Level& level : plan_levels(width, height, min_face, kSide)) {
      const image::Point scale{static_cast<float>(level.width) / width, static_cast<float>(level.height) / height};
      const image::Box scaled{face.x * scale.x, face.y * scale.y, size * scale.x, size * scale.y};
      if (scaled.width < 16 || scaled.width > kSide / 2.F + 1) continue;
      for (const image::Point center : level.tile_centers) {
        const image::Box seen = intersection(scaled, {center.x - kSide / 2.F, center.y - kSide / 2.F, kSide, kSide});
        best_share = std::max(best_share, std::min(seen.width / scaled.width, seen.height / scaled.height));
      }
    }
    ASSERT_GE(best_share, 0.8) << width << "x" << height << ", a face of " << size << " from " << min_face;
  }
}

}  // namespace
}  // namespace familiar::face
