// Measures point sets and fits similarity transforms.
#include "image/geometry.h"

#include <algorithm>

namespace familiar::image {

Point mean(std::span<const Point> points) {
  Point sum;
  for (const Point point : points) sum = sum + point;
  return sum * (1 / static_cast<float>(points.size()));
}

Box bounds(std::span<const Point> points) {
  Point low = points.front();
  Point high = low;
  for (const Point point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Box intersection(const Box& a, const Box& b) {
  const float x = std::max(a.x, b.x);
  const float y = std::max(a.y, b.y);
  return {x, y, std::max(0.F, std::min(a.x + a.width, b.x + b.width) - x),
          std::max(0.F, std::min(a.y + a.height, b.y + b.height) - y)};
}

Similarity Similarity::inverse() const { return taking(origin, {}, Point{axis.x, -axis.y} * (1 / dot(axis, axis))); }

Similarity Similarity::taking(Point from, Point to, Point axis) { return {axis, to - Similarity{axis, {}}(from)}; }

Similarity operator*(const Similarity& outer, const Similarity& inner) {
  return {Similarity{outer.axis, {}}(inner.axis), outer(inner.origin)};
}

Similarity fit_similarity(std::span<const Point> from, std::span<const Point> to) {
  const Point from_center = mean(from);
  const Point to_center = mean(to);
  Point covariance;
  float variance = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Point source = from[i] - from_center;
    const Point target = to[i] - to_center;
    covariance = covariance + Point{dot(source, target), cross(source, target)};
    variance += dot(source, source);
  }
  return Similarity::taking(from_center, to_center, covariance * (1 / variance));
}

}  // namespace familiar::image
