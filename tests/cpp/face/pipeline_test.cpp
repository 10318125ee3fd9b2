// Runs the pipeline and the tracker on real faces and the packed networks, under the sanitizers.
#include "face/pipeline.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "face/tracker.h"
#include "face/vectors.h"
#include "image/warp.h"
#include "support/errors.h"
#include "support/pictures.h"

namespace familiar::face {
namespace {

using image::Similarity;

Bytes read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + " is missing. Run the tests with npm test.");
  return {std::istreambuf_iterator<char>(file), {}};
}

nn::Network network(const std::string& name) {
  return nn::Network(read_file(FAMILIAR_FACES_ROOT "/dist/" + name + ".bin"));
}

Pipeline whole_pipeline() {
  return {network("short-range"), network("full-range"), network("mesh"), network("embedder")};
}

/// A frame of 320x240 in which `pose` places a person's first ORL photo, which is 92x112.
image::Image frame_of(int person, const Similarity& pose) {
  const char* folder = std::getenv("FAMILIAR_FACES_ORL");
  const Bytes file =
      read_file(std::string(folder ? folder : "$FAMILIAR_FACES_ORL") + "/s" + std::to_string(person) + "/1.pgm");
  const auto gray = std::span(file).last(92 * 112);
  const image::Image photo = image::drawn(92, 112, [&](int x, int y, int) { return gray[y * 92 + x]; });
  image::Image frame(320, 240);
  warp(photo.view(), pose.inverse(), frame.mutable_view());
  return frame;
}

constexpr Similarity kUpright{{1, 0}, {100, 60}};

TEST(Pipeline, LandmarksMoveWithTheFaceAndTheEmbeddingStays) {
  Pipeline pipeline = whole_pipeline();
  const Similarity leaning{{1.3F, 0.75F}, {150, 10}};
  const std::vector<Face> before = pipeline.describe(frame_of(5, kUpright).view(), {});
  const std::vector<Face> after = pipeline.describe(frame_of(5, leaning).view(), {});
  ASSERT_EQ(before.size(), 1);
  ASSERT_EQ(after.size(), 1);
  const Similarity back = kUpright * leaning.inverse();
  for (std::size_t i = 0; i < before[0].shape.landmarks.size(); ++i)
    EXPECT_LT(length(back(after[0].shape.landmarks[i]) - before[0].shape.landmarks[i]), 3) << "landmark " << i;
  EXPECT_GT(cosine(before[0].embedding, after[0].embedding), 0.93);
}

TEST(Pipeline, RefusesNetworksInTheWrongPlaces) {
  EXPECT_EQ(error_of([] { return Detector(network("mesh"), Detector::Range::kShort); }),
            "invalid-model: short-range.bin holds another network.");
  EXPECT_EQ(error_of([] { return Detector(network("short-range"), Detector::Range::kFull); }),
            "invalid-model: full-range.bin holds another network.");
  EXPECT_EQ(error_of([] { return Mesh(network("short-range")); }), "invalid-model: mesh.bin holds another network.");
  EXPECT_THAT(error_of([] { return Embedder(network("mesh")); }), testing::StartsWith("invalid-model"));
}

TEST(Tracker, EmbedsOnlyOnAChangeAndKnowsAPersonWhoReturns) {
  Pipeline pipeline = whole_pipeline();
  Serials serials;
  Tracker tracker(pipeline, serials, {0.45F});
  double time_ms = 0;
  const auto step = [&](int person) {
    const auto tracks =
        tracker.step(frame_of(person, kUpright).view(), {.find = {}, .time_ms = time_ms += 40, .learn = false});
    EXPECT_EQ(tracks.size(), 1);
    return tracks.empty() ? Track() : tracks.front();
  };
  const Track first = step(5);
  const Track second = step(5);
  EXPECT_EQ(second.id, first.id);
  EXPECT_EQ(second.embedded_at_ms, first.embedded_at_ms);
  EXPECT_NE(step(11).id, first.id);
  EXPECT_EQ(step(5).id, first.id);
}

TEST(Quality, NamesATurnedHead) {
  std::mt19937 random(6);
  const image::Image sharp = image::noise(56, 56, random);
  Shape shape{.landmarks = image::kAlignedLandmarks, .box = {}, .region = {}, .width = 90};
  EXPECT_THAT(assess(shape, sharp.view(), {0, 0, 112, 112}), testing::FieldsAre(1, testing::IsEmpty()));
  shape.yaw = 45;
  EXPECT_THAT(assess(shape, sharp.view(), {0, 0, 112, 112}),
              testing::FieldsAre(testing::Lt(0.5), testing::ElementsAre("turned-away")));
}

}  // namespace
}  // namespace familiar::face
