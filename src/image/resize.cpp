// Averages areas in fixed point: down the columns first, where whole rows vectorize, and then along the shorter result.
#include "image/resize.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "image/lanes.h"

namespace familiar::image {
namespace {

// A byte times a row weight must fit 16 bits, and that times a column weight 32.
constexpr int kRowBits = 8;
constexpr int kColumnBits = 15;

/// Along one axis, the source pixels that each target pixel covers. All have `taps` weights, which sum to 1 << bits.
struct Coverage {
  int taps = 1;
  std::vector<int> first;
  std::vector<std::uint32_t> weights;
};

Coverage cover(int source_size, int target_size, int bits) {
  // In units of 1 / target_size of a source pixel, every boundary is a whole number.
  const auto start_of = [source_size](int target) { return std::int64_t{target} * source_size; };
  Coverage coverage;
  for (int i = 0; i < target_size; ++i) {
    coverage.first.push_back(static_cast<int>(start_of(i) / target_size));
    const int last = static_cast<int>((start_of(i + 1) - 1) / target_size);
    coverage.taps = std::max(coverage.taps, last - coverage.first.back() + 1);
  }
  coverage.weights.reserve(coverage.taps * target_size);
  const double weight_per_unit = static_cast<double>(1 << bits) / source_size;
  for (int i = 0; i < target_size; ++i) {
    const int first = coverage.first[i] = std::min(coverage.first[i], source_size - coverage.taps);
    // Rounding the running total, not each weight, keeps the sum exact.
    std::uint32_t given = 0;
    for (int tap = 1; tap <= coverage.taps; ++tap) {
      const auto units =
          std::clamp<std::int64_t>(std::int64_t{first + tap} * target_size - start_of(i), 0, source_size);
      const auto total = static_cast<std::uint32_t>(std::rint(static_cast<double>(units) * weight_per_unit));
      coverage.weights.push_back(total - given);
      given = total;
    }
  }
  return coverage;
}

/// Adds two weighted rows of `count` bytes to `sums`. Two at a time halves the traffic to `sums`.
void add_rows(const std::uint8_t* __restrict upper, std::uint16_t upper_weight, const std::uint8_t* __restrict lower,
              std::uint16_t lower_weight, int count, std::uint16_t* __restrict sums) {
  int i = 0;
#pragma clang loop unroll_count(4)
  for (; i + 8 <= count; i += 8) {
    store(sums + i, load<U16x8>(sums + i) + __builtin_convertvector(load<U8x8>(upper + i), U16x8) * upper_weight +
                        __builtin_convertvector(load<U8x8>(lower + i), U16x8) * lower_weight);
  }
  for (; i < count; ++i) sums[i] += upper[i] * upper_weight + lower[i] * lower_weight;
}

/// `Taps` is `columns.taps`, or 0 for any number. Knowing it unrolls the inner loop, which is too short to run well.
template <int Taps>
void average_columns(const std::uint16_t* sums, const Coverage& columns, std::uint8_t* target) {
  const int taps = Taps > 0 ? Taps : columns.taps;
  const std::uint32_t* weights = columns.weights.data();
  for (const int first : columns.first) {
    const std::uint16_t* pixels = sums + first * kChannels;
    U32x4 total = U32x4{} + (1U << (kRowBits + kColumnBits - 1));
    for (int tap = 0; tap < taps; ++tap)
      total += __builtin_convertvector(load<U16x4>(pixels + tap * kChannels), U32x4) * weights[tap];
    const auto bytes = std::bit_cast<U8x16>(total >> (kRowBits + kColumnBits));
    store<U8x4>(target, __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12));
    weights += taps;
    target += kChannels;
  }
}

}  // namespace

void resize(View source, MutableView target) {
  const Coverage rows = cover(source.height, target.height, kRowBits);
  const Coverage columns = cover(source.width, target.width, kColumnBits);
  const int count = source.width * kChannels;
  std::vector<std::uint16_t> sums(count);
  constexpr std::array kByTaps{average_columns<0>, average_columns<0>, average_columns<2>,
                               average_columns<3>, average_columns<4>, average_columns<5>};
  const auto average = kByTaps[columns.taps < std::ssize(kByTaps) ? columns.taps : 0];
  for (int y = 0; y < target.height; ++y) {
    std::memset(sums.data(), 0, count * sizeof(std::uint16_t));
    const std::uint32_t* weights = &rows.weights[y * rows.taps];
    for (int tap = 0; tap < rows.taps; tap += 2) {
      const int next = std::min(tap + 1, rows.taps - 1);
      add_rows(source.at(0, rows.first[y] + tap), weights[tap], source.at(0, rows.first[y] + next),
               next > tap ? weights[next] : 0, count, sums.data());
    }
    average(sums.data(), columns, target.at(0, y));
  }
}

Image resized(View source, int width, int height) {
  Image result(width, height);
  resize(source, result.mutable_view());
  return result;
}

}  // namespace familiar::image
