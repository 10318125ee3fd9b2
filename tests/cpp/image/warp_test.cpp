// Tests the warp against plain bilinear sampling, and that it neither aliases nor reads outside.
#include "image/warp.h"

#include <gmock/gmock.h>

#include <limits>

#include "support/pictures.h"

namespace familiar::image {
namespace {

Image warped(const Image& source, const Similarity& to_source, int width, int height) {
  Image target(width, height);
  warp(source.view(), to_source, target.mutable_view());
  return target;
}

Image plainly_warped(View source, const Similarity& to_source, int width, int height) {
  return drawn(width, height, [&](int x, int y, int channel) {
    const Point at = to_source({x + 0.5F, y + 0.5F});
    if (at.x < 0 || at.y < 0 || at.x >= source.width || at.y >= source.height) return 0L;
    const float left = std::floor(at.x - 0.5F);
    const float top = std::floor(at.y - 0.5F);
    const auto pixel = [&](int column, int row) -> float {
      return source.at(std::clamp(column, 0, source.width - 1), std::clamp(row, 0, source.height - 1))[channel];
    };
    const auto along = [&](int row) { return std::lerp(pixel(left, row), pixel(left + 1, row), at.x - 0.5F - left); };
    return std::lround(std::lerp(along(top), along(top + 1), at.y - 0.5F - top));
  });
}

TEST(Warp, InterpolatesBilinearlyAndIsBlackOutside) {
  std::mt19937 random(3);
  // On a grid of 1/64, so that both versions agree on which side of the edge a sample falls.
  const auto within = [&](int limit) {
    return static_cast<float>(static_cast<int>(random() % (128 * limit)) - 64 * limit) / 64;
  };
  for (int trial = 0; trial < 100; ++trial) {
    const Image source = noise(1 + trial % 37, 1 + trial % 29, random);
    const Similarity to_source{{within(1), within(1)}, {10 + within(15), 10 + within(15)}};
    ASSERT_LE(largest_difference(warped(source, to_source, 23, 18).view(),
                                 plainly_warped(source.view(), to_source, 23, 18).view()),
              1)
        << "trial " << trial;
  }
}

TEST(Warp, ShrinksFineStripesToGray) {
  const Image stripes = drawn(400, 400, [](int x, int, int) { return x % 2 * 254; });
  const Image result = warped(stripes, Similarity::taking({10, 10}, {200, 200}, {9, 4}), 20, 20);
  EXPECT_LE(largest_difference(result.view(), drawn(20, 20, [](int, int, int) { return 127; }).view()), 17);
}

TEST(Warp, KeepsPositionsWhenItShrinks) {
  const Image ramps = drawn(250, 250, [](int x, int y, int channel) { return channel % 2 == 0 ? x : y; });
  const Similarity to_source = Similarity::taking({12, 12}, {120, 130}, {4, -3});
  EXPECT_LE(largest_difference(warped(ramps, to_source, 24, 24).view(),
                               plainly_warped(ramps.view(), to_source, 24, 24).view()),
            1);
}

TEST(Warp, IsBlackForAnAbsurdTransform) {
  const Image white = drawn(8, 8, [](int, int, int) { return 255; });
  const Image black = drawn(4, 4, [](int, int, int) { return 0; });
  for (const float value : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), 1e30F}) {
    EXPECT_EQ(largest_difference(warped(white, {{value, 0}, {}}, 4, 4).view(), black.view()), 0);
    EXPECT_EQ(largest_difference(warped(white, {{1, 0}, {0, -value}}, 4, 4).view(), black.view()), 0);
  }
}

}  // namespace
}  // namespace familiar::image
