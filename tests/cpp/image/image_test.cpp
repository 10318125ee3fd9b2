// Tests the rearranging of pixels.
#include "image/image.h"

#include <gmock/gmock.h>

#include "support/pictures.h"

namespace familiar::image {
namespace {

TEST(Image, MirrorsEachRow) {
  Image picture = drawn(5, 2, [](int x, int y, int channel) { return 50 * y + 4 * x + channel; });
  mirror(picture.mutable_view());
  const Image expected = drawn(5, 2, [](int x, int y, int channel) { return 50 * y + 4 * (4 - x) + channel; });
  EXPECT_EQ(largest_difference(picture.view(), expected.view()), 0);
}

TEST(Image, SwapsRedAndBlueInEveryPixel) {
  Image picture = drawn(7, 1, [](int x, int, int channel) { return 4 * x + channel; });
  swap_red_and_blue(picture.bytes());
  const Image expected =
      drawn(7, 1, [](int x, int, int channel) { return 4 * x + (channel % 2 == 0 ? 2 - channel : channel); });
  EXPECT_EQ(largest_difference(picture.view(), expected.view()), 0);
}

}  // namespace
}  // namespace familiar::image
