// Warps in fixed point, two pixels at a time wherever no tap can fall outside the source.
#include "image/warp.h"

#include <algorithm>
#include <array>
#include <bit>

#include "image/lanes.h"
#include "image/resize.h"

namespace familiar::image {
namespace {

// Bilinear taps start to skip source pixels at a step of 2, and visibly alias somewhat before.
constexpr float kLargestStep = 1.6F;
// Averaging all the way down to a step of 1 would blur twice.
constexpr float kStepAfterAveraging = 1.25F;
// Positions have 16 bits of fraction, whose top 8 are the weights.
constexpr int kFractionBits = 16;
constexpr int kWeightShift = 8;

/// A position among the source's pixel centers, or a step between two, in fixed point.
struct Fixed {
  std::int64_t x;
  std::int64_t y;

  static Fixed of(Point p) {
    return {static_cast<std::int64_t>(p.x * (1 << kFractionBits)),
            static_cast<std::int64_t>(p.y * (1 << kFractionBits))};
  }
  [[nodiscard]] Fixed advanced(Fixed step, int count) const { return {x + step.x * count, y + step.y * count}; }
};

/// from + (to - from) * weight / 256, rounded. The true sum fits 16 bits, so wrapping on the way is harmless.
U16x8 blend(U16x8 from, U16x8 to, U16x8 weight) { return ((from << 8) + (to - from) * weight + 128) >> 8; }

/// Two neighbors in a row.
U16x8 load_pair(const std::uint8_t* left) { return __builtin_convertvector(load<U8x8>(left), U16x8); }

/// Interpolates two pixels, each from the 2x2 block at its pointer. `positions` holds x and y of one, then the other.
U8x8 interpolate(const std::uint8_t* first, const std::uint8_t* second, std::ptrdiff_t row_bytes, U32x4 positions) {
  const auto weights = std::bit_cast<U16x8>(positions) >> kWeightShift;
  const U16x8 a = blend(load_pair(first), load_pair(first + row_bytes),
                        __builtin_shufflevector(weights, weights, 2, 2, 2, 2, 2, 2, 2, 2));
  const U16x8 b = blend(load_pair(second), load_pair(second + row_bytes),
                        __builtin_shufflevector(weights, weights, 6, 6, 6, 6, 6, 6, 6, 6));
  const auto bytes = std::bit_cast<U8x16>(blend(__builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11),
                                                __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15),
                                                __builtin_shufflevector(weights, weights, 0, 0, 0, 0, 4, 4, 4, 4)));
  return __builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14);
}

/// Fills `pairs` pairs of pixels whose taps all lie inside the source.
void sample_inside(View source, Fixed start, Fixed step, int pairs, std::uint8_t* target) {
  const auto lanes = [](Fixed a, Fixed b) {
    return U32x4{static_cast<std::uint32_t>(a.x), static_cast<std::uint32_t>(a.y), static_cast<std::uint32_t>(b.x),
                 static_cast<std::uint32_t>(b.y)};
  };
  U32x4 positions = lanes(start, start.advanced(step, 1));
  const U32x4 advance = lanes(step, step) * 2;
  for (int pair = 0; pair < pairs; ++pair, positions += advance) {
    const auto whole = std::bit_cast<U16x8>(positions);
    store(target + pair * 2 * kChannels, interpolate(source.at(whole[1], whole[3]), source.at(whole[5], whole[7]),
                                                     source.stride * kChannels, positions));
  }
}

/// One pixel anywhere. The outermost pixels reach to the picture's edge, half a pixel beyond their centers.
U8x4 sample_anywhere(View source, Fixed at) {
  constexpr int kHalf = 1 << (kFractionBits - 1);
  const std::int64_t column = (at.x + kHalf) >> kFractionBits;
  const std::int64_t row = (at.y + kHalf) >> kFractionBits;
  if (column < 0 || column >= source.width || row < 0 || row >= source.height) return U8x4{};

  std::array<std::uint8_t, 4 * kChannels> block{};
  for (int tap = 0; tap < 4; ++tap) {
    const int x = std::clamp(static_cast<int>(at.x >> kFractionBits) + tap % 2, 0, source.width - 1);
    const int y = std::clamp(static_cast<int>(at.y >> kFractionBits) + tap / 2, 0, source.height - 1);
    store(&block[tap * kChannels], load<U8x4>(source.at(x, y)));
  }
  const U8x8 pixels = interpolate(block.data(), block.data(), 2 * kChannels,
                                  U32x4{static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y)});
  return __builtin_shufflevector(pixels, pixels, 0, 1, 2, 3);
}

/// Bilinear sampling. Target pixel (x, y) is taken from `corner` + x `across` + y `down`.
void sample(View source, Point corner, Point across, Point down, MutableView target) {
  const Fixed step = Fixed::of(across);
  const auto inside = [&source](Fixed at) {
    return at.x >= 0 && at.y >= 0 && (at.x >> kFractionBits) < source.width - 1 &&
           (at.y >> kFractionBits) < source.height - 1;
  };
  for (int y = 0; y < target.height; ++y) {
    const Fixed start = Fixed::of(corner + down * static_cast<float>(y) - Point{0.5F, 0.5F});
    const auto sample_one = [&](int x) { store(target.at(x, y), sample_anywhere(source, start.advanced(step, x))); };
    // A line meets a rectangle in one stretch, so only a row's two ends need care.
    int first = 0;
    int end = target.width;
    while (first < end && !inside(start.advanced(step, first))) sample_one(first++);
    while (first < end && !inside(start.advanced(step, end - 1))) sample_one(--end);
    if ((end - first) % 2 == 1) sample_one(--end);
    sample_inside(source, start.advanced(step, first), step, (end - first) / 2, target.at(first, y));
  }
}

/// The part of `source` that the target can take anything from, in whole pixels.
Box footprint(View source, const Similarity& to_source, const Box& target) {
  const std::array corners{to_source({-1, -1}), to_source({target.width + 1, -1}), to_source({-1, target.height + 1}),
                           to_source({target.width + 1, target.height + 1})};
  const Box box = bounds(corners);
  // Farther out, positions would overflow. The comparison fails for NaN too.
  if (!(std::abs(box.x) + std::abs(box.y) + box.width + box.height < 1e9F)) return {};
  return intersection({std::floor(box.x), std::floor(box.y), std::ceil(box.width) + 1, std::ceil(box.height) + 1},
                      source.box());
}

}  // namespace

void warp(View source, const Similarity& to_source, MutableView target) {
  const Box used = footprint(source, to_source, target.box());
  if (used.area() == 0) {
    clear(target);
    return;
  }
  const Point corner = to_source({0.5F, 0.5F});
  const Point across = to_source.axis;
  const Point down{-across.y, across.x};
  if (to_source.scale() <= kLargestStep) {
    sample(source, corner, across, down, target);
    return;
  }
  const float shrink = kStepAfterAveraging / to_source.scale();
  const Image averaged = resized(source.crop(used.x, used.y, used.width, used.height), std::ceil(used.width * shrink),
                                 std::ceil(used.height * shrink));
  const Box small = averaged.view().box();
  const auto shrunk = [&](Point p) { return Point{p.x * small.width / used.width, p.y * small.height / used.height}; };
  sample(averaged.view(), shrunk(corner - Point{used.x, used.y}), shrunk(across), shrunk(down), target);
}

}  // namespace familiar::image
