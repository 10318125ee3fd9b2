// Runs the mesh and reduces its points to a shape.
#include "face/mesh.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "base/error.h"
#include "face/input.h"
#include "face/mesh_points.h"
#include "image/warp.h"

namespace familiar::face {
namespace {

using image::Point;

constexpr int kPoints = 0;
constexpr int kPresence = 1;
// The mesh was trained on crops with a quarter of the face's size to spare on each side.
constexpr float kMargin = 1.5F;
constexpr int kMaxFits = 3;
// Under this logit the points are too arbitrary to say where to look next.
constexpr float kHopelessPresence = -6;

/// Whether a crop of `tried` was within the jitter that the mesh was trained to tolerate.
bool settled(const Region& tried, const Region& found) {
  constexpr float kCosineOf15Degrees = 0.966F;
  return length(found.center - tried.center) < 0.15F * found.side &&
         dot(found.across, tried.across) > kCosineOf15Degrees &&
         std::max(found.side, tried.side) < 1.3F * std::min(found.side, tried.side);
}

Region region_around(std::span<const Point> outline, Point across) {
  const image::Similarity leaning{across, {}};
  const image::Similarity upright = leaning.inverse();
  std::array<Point, kMeshPoints.size() - kForehead> turned;
  std::ranges::transform(outline, turned.begin(), upright);
  const image::Box box = bounds(turned);
  return {leaning(box.center()), std::max(box.width, box.height), across};
}

/// The angle in degrees by which a line leaves the picture's plane.
float slant(Point in_plane, float depth) {
  return std::atan2(std::abs(depth), length(in_plane)) * 180 / std::numbers::pi_v<float>;
}

}  // namespace

Mesh::Mesh(nn::Network network) : network_(std::move(network)) {
  if (network_.output_count() != 2 || network_.output(kPoints).size() != 3 * kMeshPoints.size() ||
      network_.output(kPresence).size() != 1) {
    fail("invalid-model", "mesh.bin holds another network.");
  }
}

Shape Mesh::fit(image::View picture, const Region& region) {
  Region tried = region;
  Shape shape = fit_once(picture, tried);
  for (int fits = 1; fits < kMaxFits && shape.presence > kHopelessPresence && !settled(tried, shape.region); ++fits) {
    tried = shape.region;
    shape = fit_once(picture, tried);
  }
  return shape;
}

Shape Mesh::fit_once(image::View picture, const Region& region) {
  const image::Similarity to_picture = region.view(kMargin, network_.input_side());
  warp(picture, to_picture, input_of(network_));
  network_.run();

  const std::span<const float> output = network_.output(kPoints);
  std::array<Point, kMeshPoints.size()> points;
  // The points are read with pixel centers at whole numbers, as the alignment template is written.
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = to_picture({output[3 * i] + 0.5F, output[3 * i + 1] + 0.5F});
  const auto depth = [&](int point) { return output[3 * point + 2] * to_picture.scale(); };
  const auto eye = [&](int first) { return mean(std::span(points).subspan(first, kPointsPerEye)); };
  const auto outline = std::span(points).subspan(kForehead);
  const Point cheeks = points[kRightCheek] - points[kLeftCheek];
  const float cheek_depth = depth(kRightCheek) - depth(kLeftCheek);

  return {.landmarks = {eye(kLeftEye), eye(kRightEye), points[kNoseTip], points[kMouthLeft], points[kMouthRight]},
          .box = bounds(outline),
          .region = region_around(outline, direction(eye(kRightEye) - eye(kLeftEye))),
          .width = std::hypot(length(cheeks), cheek_depth),
          .yaw = slant(cheeks, cheek_depth),
          .pitch = slant(points[kChin] - points[kForehead], depth(kChin) - depth(kForehead)),
          .presence = network_.output(kPresence).front()};
}

}  // namespace familiar::face
