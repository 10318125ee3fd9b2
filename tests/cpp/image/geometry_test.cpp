// Tests boxes, and the fitting of similarity transforms.
#include "image/geometry.h"

#include <gmock/gmock.h>

#include "image/align.h"

namespace familiar::image {
namespace {

constexpr Similarity kPose{{1.2F, -0.7F}, {300, 40}};

TEST(Geometry, AnInverseUndoesItsTransform) {
  EXPECT_LT(length((kPose.inverse() * kPose)({5, 7}) - Point{5, 7}), 1e-4);
}

TEST(Geometry, AlignmentRecoversThePoseAtAnySide) {
  Landmarks landmarks = kAlignedLandmarks;
  for (Point& point : landmarks) point = kPose(point);
  EXPECT_LT(length(alignment(landmarks, 112)({3, 100}) - kPose({3, 100})), 1e-3);
  EXPECT_LT(length(alignment(landmarks, 28)({3, 20}) - kPose({12, 80})), 1e-3);
}

TEST(Geometry, BoxesMeetOrHaveNoArea) {
  EXPECT_THAT(intersection({0, 0, 10, 10}, {6, -2, 10, 5}), testing::FieldsAre(6, 0, 4, 3));
  EXPECT_EQ(intersection({0, 0, 10, 10}, {20, 20, 5, 5}).area(), 0);
}

}  // namespace
}  // namespace familiar::image
