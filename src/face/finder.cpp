// Scans the pyramid, then verifies the candidates from the surest down.
#include "face/finder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "face/tiling.h"
#include "image/resize.h"

namespace familiar::face {
namespace {

using image::Point;
using image::Similarity;

constexpr float kSmallestMinFaceSize = 32;
// Small, leaning and cut-off faces score far below the usual 0.5. The checks that follow remove what else gets in.
constexpr float kFullRangeScore = 0.15F;
constexpr float kShortRangeScore = 0.3F;
// The mesh's logit is about 24 on a face. It reached 18 on a face that it read the wrong way up, and 10 on no face.
constexpr float kSurePresence = 19;
constexpr float kFacePresence = 10;
constexpr float kLeastPresence = -4;
// With a sure presence, this score needs no second opinion.
constexpr float kSureScore = 0.5F;
// The second opinion must reach this score at a presence of 0, and 0.1 less for each 3 above.
constexpr float kConfirmingScore = 0.8F;
constexpr float kScorePerPresence = 1 / 30.F;
// A face that was there a moment ago gets this much presence on trust, so that a marginal one does not blink.
constexpr float kFollowedBonus = 6;
// The face then fills about half of the view, where the short-range detector is at its best.
constexpr float kSecondLookMargin = 2.2F;
// The full-range detector starts to miss faces that are wider than this share of its view.
constexpr float kCloseUpShare = 0.5F;

// This takes 720p from seven tiles to three, and 1080p from ten to seven.
constexpr float kHurriedFactor = 1.16F;

constexpr std::array<Point, 4> kQuarterTurns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Appends what `detector` sees in a view of `level`, which is `picture` resized, in the picture's coordinates. The
/// view is centered on `center`, and each of its pixels is `step` of the level's wide.
void scan(Detector& detector, float min_score, image::View level, image::View picture, Point center, float step,
          const FindOptions& options, std::vector<Detection>& candidates) {
  const float middle = static_cast<float>(detector.side()) / 2;
  const Point enlargement{picture.box().width / level.box().width, picture.box().height / level.box().height};
  for (const Point turn : std::span(kQuarterTurns).first(options.any_orientation ? kQuarterTurns.size() : 1)) {
    for (Detection found :
         detector.detect(level, Similarity::taking({middle, middle}, center, turn * step), min_score)) {
      found.region.center = {found.region.center.x * enlargement.x, found.region.center.y * enlargement.y};
      found.region.side *= enlargement.x;
      candidates.push_back(found);
    }
  }
}

/// Whether the faces found so far leave a stretch of the picture's long side free that could hold a close-up.
bool has_room_for_close_up(image::View picture, const std::vector<Shape>& faces) {
  const bool wide = picture.width >= picture.height;
  const auto start = [wide](const image::Box& box) { return wide ? box.x : box.y; };
  const auto end = [wide](const image::Box& box) { return wide ? box.x + box.width : box.y + box.height; };
  const float extent = end(picture.box());
  const auto free_from = [&](float from) {
    const float to = from + kCloseUpShare * extent;
    return to <= extent &&
           std::ranges::none_of(faces, [&](const Shape& face) { return start(face.box) < to && end(face.box) > from; });
  };
  return free_from(0) || std::ranges::any_of(faces, [&](const Shape& face) { return free_from(end(face.box)); });
}

bool is_plausible(const Shape& shape, image::View picture, float min_presence) {
  return shape.presence > min_presence && intersection(shape.box, picture.box()).area() > 0;
}

float confirming_score(float presence) {
  return std::max(kShortRangeScore, kConfirmingScore - kScorePerPresence * presence);
}

}  // namespace

void validate(const FindOptions& options) {
  require(options.min_face_size >= kSmallestMinFaceSize && std::isfinite(options.min_face_size), "minFaceSize is ",
          options.min_face_size, ", but must be a number of pixels from ", kSmallestMinFaceSize, " up.");
}

bool coincide(const Region& a, const Region& b) {
  const auto [smaller, larger] = std::minmax(a.side, b.side);
  // A much smaller face can be in front of a large one, or beside its cheek.
  return length(a.center - b.center) < (larger < 2.5F * smaller ? 0.4F : 0.3F) * larger;
}

Finder::Finder(Detector short_range, Detector full_range, Mesh mesh)
    : short_range_(std::move(short_range)), full_range_(std::move(full_range)), mesh_(std::move(mesh)) {}

void Finder::find(image::View picture, const FindOptions& options, std::vector<Shape>& faces) {
  // In a thumbnail, a face is the subject however few pixels it has.
  const float min_width = std::min(options.min_face_size / 2, std::min(picture.box().width, picture.box().height) / 4);
  const float min_face = options.min_face_size * (options.hurried ? kHurriedFactor : 1);
  image::Image shrunk;
  image::View level = picture;
  std::vector<Detection> candidates;
  for (const Level& plan : plan_levels(picture.width, picture.height, min_face, full_range_.side())) {
    shrunk = resized(level, plan.width, plan.height);
    level = shrunk.view();
    for (const Point center : plan.tile_centers)
      scan(full_range_, kFullRangeScore, level, picture, center, 1, options, candidates);
  }
  verify(picture, std::move(candidates), min_width, faces);

  const auto scan_close_up = [&](float margin) {
    const float step =
        margin * std::max(level.box().width, level.box().height) / static_cast<float>(short_range_.side());
    std::vector<Detection> close_ups;
    scan(short_range_, kShortRangeScore, level, picture, level.box().center(), step, options, close_ups);
    verify(picture, std::move(close_ups), min_width, faces);
  };
  if (has_room_for_close_up(picture, faces)) scan_close_up(1);
  // A face that is larger than the frame shows only from farther back.
  if (faces.empty()) scan_close_up(2);
}

void Finder::verify(image::View picture, std::vector<Detection> candidates, float min_width,
                    std::vector<Shape>& faces) {
  const auto is_known = [&faces](const Region& region) {
    return std::ranges::any_of(faces, [&](const Shape& face) { return coincide(face.region, region); });
  };
  sort_by_score(candidates);
  for (const auto& [region, score] : candidates) {
    if (region.side < min_width || is_known(region)) continue;
    const Shape shape = mesh_.fit(picture, region);
    if (!is_plausible(shape, picture, kLeastPresence) || shape.region.side < min_width || is_known(shape.region))
      continue;
    const bool sure = score >= kSureScore && shape.presence >= kSurePresence;
    if (!sure && !second_look(picture, shape.region, confirming_score(shape.presence))) continue;
    const Shape face = shape.presence >= kSurePresence ? shape : right_way_up(picture, shape);
    if (!is_known(face.region)) faces.push_back(face);
  }
}

std::optional<Shape> Finder::follow(image::View picture, const Region& region) {
  const Shape shape = mesh_.fit(picture, region);
  if (!is_plausible(shape, picture, kLeastPresence)) return std::nullopt;
  // Left to itself, the mesh can hold on to a hand or a wall for good.
  const float needed = confirming_score(shape.presence + kFollowedBonus);
  if (shape.presence < kFacePresence && !second_look(picture, shape.region, needed)) return std::nullopt;
  return shape;
}

std::optional<Region> Finder::second_look(image::View picture, const Region& region, float min_score) {
  for (const Detection& seen :
       short_range_.detect(picture, region.view(kSecondLookMargin, short_range_.side()), min_score))
    if (coincide(seen.region, region)) return seen.region;
  return std::nullopt;
}

Shape Finder::right_way_up(image::View picture, const Shape& shape) {
  Shape best = shape;
  for (const Point turn : std::span(kQuarterTurns).subspan(1)) {
    Region turned = shape.region;
    turned.across = Similarity{turn, {}}(turned.across);
    const std::optional<Region> seen = second_look(picture, turned, kSureScore);
    if (!seen) continue;
    const Shape other = mesh_.fit(picture, *seen);
    if (is_plausible(other, picture, std::max(best.presence, kFacePresence))) best = other;
    if (best.presence >= kSurePresence) break;
  }
  return best;
}

}  // namespace familiar::face
