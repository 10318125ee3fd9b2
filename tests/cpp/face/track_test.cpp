// Tests how a track pools, claims and keeps embeddings, on vectors in a plane.
#include "face/track.h"

#include <gmock/gmock.h>

#include <numbers>

#include "face/vectors.h"

namespace familiar::face {
namespace {

constexpr Likeness kLikeness{0.4F};

Face face_at(float degrees, float quality = 1) {
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  return {.shape = {}, .quality = {quality, {}}, .embedding = {std::cos(angle), std::sin(angle)}};
}

TEST(Track, PoorViewsBarelyMoveTheEvidenceAndGoodOnesReplaceIt) {
  Track track;
  track.absorb(face_at(0));
  for (int view = 0; view < 5; ++view) track.absorb(face_at(50, 0.2F));
  EXPECT_GT(cosine(track.evidence, face_at(0).embedding), 0.98);
  for (int view = 0; view < 3; ++view) track.absorb(face_at(50));
  EXPECT_GT(cosine(track.evidence, face_at(50).embedding), 0.99);
}

TEST(Track, ClaimsItsOwnPersonOnly) {
  Track track;
  track.absorb(face_at(0));
  EXPECT_GT(track.claim(face_at(30), kLikeness), 0);
  EXPECT_LT(track.claim(face_at(65), kLikeness), 0);
}

TEST(Track, PoorViewsCannotWalkItToSomeoneElse) {
  Track track;
  track.absorb(face_at(0));
  for (const float degrees : {20.F, 40.F, 60.F}) track.absorb(face_at(degrees, 0.1F));
  EXPECT_LT(track.claim(face_at(80, 0.1F), kLikeness), 0);
}

TEST(Track, NorCanGoodViews) {
  Track track;
  for (const float degrees : {0.F, 20.F, 40.F, 60.F}) track.absorb(face_at(degrees));
  EXPECT_LT(track.claim(face_at(70), kLikeness), 0);
}

TEST(Track, KeepsOnlyGoodViewsThatAreNew) {
  Track track;
  const auto keeps = [&](float degrees, float quality) {
    track.absorb(face_at(degrees, quality));
    track.consider_keeping(kLikeness);
    return track.keep;
  };
  EXPECT_FALSE(keeps(0, 0.1F));
  EXPECT_TRUE(keeps(0, 1));
  EXPECT_FALSE(keeps(5, 1));
  EXPECT_TRUE(keeps(40, 1));
  track.embedded_at_ms += 61'000;
  EXPECT_TRUE(keeps(40, 1));
}

}  // namespace
}  // namespace familiar::face
