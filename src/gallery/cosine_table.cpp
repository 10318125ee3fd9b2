// Takes dot products of 16-bit vectors.
#include "gallery/cosine_table.h"

#include <algorithm>
#include <cmath>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace familiar::gallery {
namespace {

/// The fixed-point 1. The dot product of two unit vectors is then at most 2^30, and so is every partial sum.
constexpr float kOne = 32767;
constexpr std::size_t kStep = 32;

[[gnu::always_inline]] inline std::int32_t dot(const std::int16_t* a, const std::int16_t* b, std::size_t size) {
#ifdef __wasm_simd128__
  // Clang does not find this instruction in the plain loop.
  v128_t sums = wasm_i32x4_const_splat(0);
  for (std::size_t i = 0; i < size; i += kStep) {
    const auto eight = [&](std::size_t at) {
      return wasm_i32x4_dot_i16x8(wasm_v128_load(a + i + at), wasm_v128_load(b + i + at));
    };
    sums =
        wasm_i32x4_add(sums, wasm_i32x4_add(wasm_i32x4_add(eight(0), eight(8)), wasm_i32x4_add(eight(16), eight(24))));
  }
  sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 2, 3, 0, 1));
  return wasm_i32x4_extract_lane(sums, 0) + wasm_i32x4_extract_lane(sums, 1);
#else
  std::int32_t sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
#endif
}

std::size_t padded(std::size_t size) { return (size + kStep - 1) / kStep * kStep; }

}  // namespace

CosineTable::CosineTable(Index dimension) : stride_(padded(dimension)) {}

CosineTable::Probe CosineTable::probe(const VectorView& vector) const {
  Probe fixed(stride_);
  for (Index i = 0; i < vector.size(); ++i)
    fixed[i] = static_cast<std::int16_t>(std::rint(std::clamp(vector[i], -1.0F, 1.0F) * kOne));
  return fixed;
}

void CosineTable::push_back(const Probe& row) { values_.insert(values_.end(), row.begin(), row.end()); }

void CosineTable::swap_remove(std::size_t row) {
  const std::size_t last = values_.size() - stride_;
  if (row * stride_ != last) std::copy_n(&values_[last], stride_, &values_[row * stride_]);
  values_.resize(last);
}

float CosineTable::cosine(const Probe& probe, std::size_t row) const {
  return static_cast<float>(dot(probe.data(), &values_[row * stride_], stride_)) * (1 / (kOne * kOne));
}

std::vector<float> CosineTable::cosines(const Probe& probe) const {
  std::vector<float> result(size());
  for (std::size_t row = 0; row < result.size(); ++row) result[row] = cosine(probe, row);
  return result;
}

}  // namespace familiar::gallery
