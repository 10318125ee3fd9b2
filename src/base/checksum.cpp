// Computes CRC-32 eight bytes at a time (Kounavis and Berry's slicing-by-8).
#include "base/checksum.h"

#include <array>
#include <cstring>

namespace familiar {
namespace {

constexpr std::uint32_t kReflectedPolynomial = 0xEDB88320;
constexpr std::size_t kSlice = 8;

/// `[zeros][byte]` is the remainder of that byte followed by so many zero bytes.
using Remainders = std::array<std::array<std::uint32_t, 256>, kSlice>;

// Computed on first use, because a constant table would add 8 KB to the download.
[[gnu::cold, gnu::noinline]] Remainders tabulate_remainders() {
  Remainders table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& row : table) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) * kReflectedPolynomial);
      row[byte] = remainder;
    }
  }
  return table;
}

}  // namespace

std::uint32_t crc32(ByteView bytes) {
  static const Remainders table = tabulate_remainders();
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= kSlice; bytes = bytes.subspan(kSlice)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), kSlice);
    word ^= crc;
    crc = 0;
    for (std::size_t place = 0; place < kSlice; ++place) crc ^= table[kSlice - 1 - place][(word >> (8 * place)) & 0xFF];
  }
  for (const std::uint8_t byte : bytes) crc = (crc >> 8) ^ table[0][(crc ^ byte) & 0xFF];
  return ~crc;
}

}  // namespace familiar
