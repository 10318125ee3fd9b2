// Points, boxes and similarity transforms. Pixel (x, y) covers the unit square whose top-left corner is (x, y).
#pragma once

#include <cmath>
#include <span>

namespace familiar::image {

struct Point {
  float x = 0;
  float y = 0;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
constexpr float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline float length(Point a) { return std::sqrt(dot(a, a)); }

/// `points` is not empty.
Point mean(std::span<const Point> points);

struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] Point center() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] float area() const { return width * height; }
};

/// The smallest box that holds `points`, which is not empty.
Box bounds(std::span<const Point> points);

/// It has no area if the boxes do not meet.
Box intersection(const Box& a, const Box& b);

/// A rotation, a uniform scaling and a shift.
struct Similarity {
  /// Where a unit step along x goes: scale * (cos, sin) of the rotation.
  Point axis{1, 0};
  /// Where (0, 0) goes.
  Point origin;

  [[nodiscard]] constexpr Point operator()(Point p) const {
    return {origin.x + axis.x * p.x - axis.y * p.y, origin.y + axis.y * p.x + axis.x * p.y};
  }
  [[nodiscard]] float scale() const { return length(axis); }
  [[nodiscard]] Similarity inverse() const;

  /// The transform with this `axis` that takes `from` to `to`.
  static Similarity taking(Point from, Point to, Point axis);
};

/// `inner` and then `outer`.
Similarity operator*(const Similarity& outer, const Similarity& inner);

/// The transform that takes `from` closest to `to` in least squares. The lists are equally long, and the points of
/// `from` do not all coincide.
Similarity fit_similarity(std::span<const Point> from, std::span<const Point> to);

}  // namespace familiar::image
