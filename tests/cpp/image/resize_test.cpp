// Tests the fixed-point resize against area averages in double precision.
#include "image/resize.h"

#include <gmock/gmock.h>

#include "support/pictures.h"

namespace familiar::image {
namespace {

Image plainly_resized(View source, int width, int height) {
  const double across = static_cast<double>(source.width) / width;
  const double down = static_cast<double>(source.height) / height;
  const auto share = [](int pixel, int target, double step) {
    return std::max(0., std::min(pixel + 1., (target + 1) * step) - std::max<double>(pixel, target * step)) / step;
  };
  return drawn(width, height, [&](int x, int y, int channel) {
    double sum = 0;
    for (int row = y * down; row < source.height && row < (y + 1) * down; ++row)
      for (int column = x * across; column < source.width && column < (x + 1) * across; ++column)
        sum += share(row, y, down) * share(column, x, across) * source.at(column, row)[channel];
    return std::lround(sum);
  });
}

TEST(Resize, AveragesAreasAtAnySize) {
  std::mt19937 random(1);
  const auto side = [&] { return static_cast<int>(1 + random() % 40); };
  for (int trial = 0; trial < 100; ++trial) {
    const Image picture = noise(side() + 2, side() + 1, random);
    const View source = picture.view().crop(2, 1, picture.view().width - 2, picture.view().height - 1);
    const Image result = resized(source, side(), side());
    const Image expected = plainly_resized(source, result.view().width, result.view().height);
    ASSERT_LE(largest_difference(result.view(), expected.view()), 2) << "trial " << trial;
  }
}

TEST(Resize, KeepsWhiteWhiteHoweverFarItShrinks) {
  const auto white = [](int, int, int) { return 255; };
  EXPECT_EQ(largest_difference(resized(drawn(700, 601, white).view(), 3, 1).view(), drawn(3, 1, white).view()), 0);
}

TEST(Resize, CopiesAtTheSameSize) {
  std::mt19937 random(2);
  const Image picture = noise(17, 9, random);
  EXPECT_EQ(largest_difference(resized(picture.view(), 17, 9).view(), picture.view()), 0);
}

}  // namespace
}  // namespace familiar::image
