// The 128-bit vectors of the kernels. The compiler's vector extensions give most operations; each of the rest is one
// WebAssembly instruction, spelled out beside it for native builds.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef __wasm__
#include <wasm_simd128.h>
#ifndef __wasm_simd128__
#error "The kernels are scalar unless built with -msimd128"
#endif
#endif

namespace familiar::nn::simd {

using I8x16 [[gnu::vector_size(16)]] = std::int8_t;
using I16x8 [[gnu::vector_size(16)]] = std::int16_t;
using I32x4 [[gnu::vector_size(16)]] = std::int32_t;
using F32x4 [[gnu::vector_size(16)]] = float;

template <typename To, typename From>
To as(From vector) {
  return __builtin_bit_cast(To, vector);
}

template <typename Vector>
Vector load(const void* source) {
  Vector vector;
  std::memcpy(&vector, source, sizeof vector);
  return vector;
}

inline void store(void* target, I16x8 vector) { std::memcpy(target, &vector, sizeof vector); }

/// Four bytes, repeated four times.
template <typename Vector>
Vector load_repeated(const void* source) {
  return as<Vector>(I32x4{} + load<std::int32_t>(source));
}

template <typename Vector>
Vector max(Vector a, Vector b) {
  return __builtin_elementwise_max(a, b);
}

inline I16x8 min(I16x8 a, I16x8 b) { return __builtin_elementwise_min(a, b); }
inline I16x8 add_saturating(I16x8 a, I16x8 b) { return __builtin_elementwise_add_sat(a, b); }
inline F32x4 to_float(I32x4 a) { return __builtin_convertvector(a, F32x4); }

#ifdef __wasm__

inline I32x4 dot_pairs(I16x8 a, I16x8 b) { return wasm_i32x4_dot_i16x8(as<v128_t>(a), as<v128_t>(b)); }
inline I16x8 narrow(I32x4 a, I32x4 b) { return as<I16x8>(wasm_i16x8_narrow_i32x4(a, b)); }
inline I8x16 narrow(I16x8 a, I16x8 b) { return as<I8x16>(wasm_i8x16_narrow_i16x8(as<v128_t>(a), as<v128_t>(b))); }

#else

/// Lane i is `a[2i] * b[2i] + a[2i + 1] * b[2i + 1]`.
inline I32x4 dot_pairs(I16x8 a, I16x8 b) {
  using I32x8 [[gnu::vector_size(32)]] = std::int32_t;
  const I32x8 products = __builtin_convertvector(a, I32x8) * __builtin_convertvector(b, I32x8);
  return __builtin_shufflevector(products, products, 0, 2, 4, 6) +
         __builtin_shufflevector(products, products, 1, 3, 5, 7);
}

/// The lanes of `a` and then of `b`, saturated to half their width.
inline I16x8 narrow(I32x4 a, I32x4 b) {
  const auto both = __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7);
  const decltype(both) zero{};
  return __builtin_convertvector(
      __builtin_elementwise_min(__builtin_elementwise_max(both, zero + INT16_MIN), zero + INT16_MAX), I16x8);
}

inline I8x16 narrow(I16x8 a, I16x8 b) {
  const auto both = __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const decltype(both) zero{};
  return __builtin_convertvector(
      __builtin_elementwise_min(__builtin_elementwise_max(both, zero + INT8_MIN), zero + INT8_MAX), I8x16);
}

#endif

#ifdef __wasm_relaxed_simd__

inline I16x8 times_fraction(I16x8 a, I16x8 b) {
  return as<I16x8>(wasm_i16x8_relaxed_q15mulr(as<v128_t>(a), as<v128_t>(b)));
}
inline I16x8 dot_pairs(I8x16 a, I8x16 b) {
  return as<I16x8>(wasm_i16x8_relaxed_dot_i8x16_i7x16(as<v128_t>(a), as<v128_t>(b)));
}
inline I32x4 add_dot_quads(I32x4 sum, I8x16 a, I8x16 b) {
  return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(as<v128_t>(a), as<v128_t>(b), sum);
}

#elif defined(__wasm__)

inline I16x8 times_fraction(I16x8 a, I16x8 b) {
  return as<I16x8>(wasm_i16x8_q15mulr_sat(as<v128_t>(a), as<v128_t>(b)));
}

#else

/// `a * b / 32768`, rounded. `b` is never -32768, where processors disagree.
inline I16x8 times_fraction(I16x8 a, I16x8 b) {
  using I32x8 [[gnu::vector_size(32)]] = std::int32_t;
  return __builtin_convertvector((__builtin_convertvector(a, I32x8) * __builtin_convertvector(b, I32x8) + 0x4000) >> 15,
                                 I16x8);
}

#endif

#ifndef __wasm_relaxed_simd__

/// As `dot_pairs` above. `b` is from 0 to 127: outside that, processors disagree.
inline I16x8 dot_pairs(I8x16 a, I8x16 b) {
  const auto low = [](I8x16 bytes) { return (as<I16x8>(bytes) << 8) >> 8; };
  const auto high = [](I8x16 bytes) { return as<I16x8>(bytes) >> 8; };
  return low(a) * low(b) + high(a) * high(b);
}

/// Adds the products of each four neighboring bytes to a lane of `sum`. `b` is from 0 to 127.
inline I32x4 add_dot_quads(I32x4 sum, I8x16 a, I8x16 b) { return sum + dot_pairs(dot_pairs(a, b), I16x8{} + 1); }

#endif

}  // namespace familiar::nn::simd
