// The vector types of the pixel loops. The compiler maps them to WebAssembly SIMD, SSE or NEON.
#pragma once

#include <cstdint>
#include <cstring>

namespace familiar::image {

using U8x4 = std::uint8_t __attribute__((vector_size(4)));
using U8x8 = std::uint8_t __attribute__((vector_size(8)));
using U16x4 = std::uint16_t __attribute__((vector_size(8)));
using U16x8 = std::uint16_t __attribute__((vector_size(16)));
using U32x4 = std::uint32_t __attribute__((vector_size(16)));
using U8x16 = std::uint8_t __attribute__((vector_size(16)));

/// Neither this nor `store` needs an aligned address.
template <typename Lanes>
Lanes load(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <typename Lanes>
void store(void* to, Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

}  // namespace familiar::image
