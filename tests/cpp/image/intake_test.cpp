// Tests the size limits, and the assembly of strips.
#include "image/intake.h"

#include <gmock/gmock.h>

#include <cstring>
#include <limits>

#include "image/resize.h"
#include "support/errors.h"
#include "support/pictures.h"

namespace familiar::image {
namespace {

using testing::StartsWith;

void send(Intake& intake, View picture, int rows_per_strip) {
  intake.begin(picture.width, picture.height);
  for (int top = 0; top < picture.height; top += rows_per_strip) {
    const auto strip = intake.next_strip(std::min(rows_per_strip, picture.height - top) * picture.width * kChannels);
    std::memcpy(strip.data(), picture.at(0, top), strip.size());
    intake.end_strip();
  }
}

TEST(Intake, KeepsAPictureWholeUpToItsLimitAndHalvesOneBeyond) {
  std::mt19937 random(4);
  const Image picture = noise(21, 13, random);
  Intake roomy(21 * 13);
  send(roomy, picture.view(), 4);
  EXPECT_EQ(roomy.reduction(), 1);
  EXPECT_EQ(largest_difference(roomy.picture(), picture.view()), 0);

  Intake tight(21 * 13 - 1);
  send(tight, picture.view(), 4);
  EXPECT_EQ(tight.reduction(), 2);
  EXPECT_EQ(largest_difference(resized(picture.view().crop(0, 0, 20, 12), 10, 6).view(), tight.picture()), 0);
}

TEST(Intake, RefusesStripsThatDoNotFitAndAnUnfinishedPicture) {
  Intake intake;
  intake.begin(2, 4);
  for (const int size : {7, 8, 40})
    EXPECT_THAT(error_of([&] { intake.next_strip(size); }), StartsWith("invalid-argument"));
  EXPECT_EQ(error_of([&] { return intake.picture(); }), "invalid-argument: The picture has 0 of its 4 rows.");
}

TEST(Intake, ChecksBothSidesOfEachLimit) {
  const auto outcome = [](double width, double height) { return error_of([=] { check_size(width, height); }); };
  EXPECT_EQ(outcome(1, kMaxSide), "no error");
  EXPECT_EQ(outcome(16384, 16384), "no error");
  EXPECT_THAT(outcome(1, kMaxSide + 1), StartsWith("image-too-large"));
  EXPECT_THAT(outcome(16385, 16384), StartsWith("image-too-large"));
  for (const double side : {0., -1., 1.5, std::numeric_limits<double>::quiet_NaN()})
    EXPECT_THAT(outcome(side, 1), StartsWith("invalid-image"));
}

}  // namespace
}  // namespace familiar::image
