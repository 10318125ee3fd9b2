#include "base/checksum.h"

#include <gtest/gtest.h>

#include <random>

namespace familiar {
namespace {

std::uint32_t crc32_bit_by_bit(ByteView bytes) {
  std::uint32_t crc = ~0U;
  for (const std::uint8_t byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? (crc >> 1) ^ 0xEDB88320 : crc >> 1;
  }
  return ~crc;
}

TEST(Crc32, GivesTheStandardCheckValue) {
  EXPECT_EQ(crc32(Bytes{'1', '2', '3', '4', '5', '6', '7', '8', '9'}), 0xCBF43926);
}

TEST(Crc32, AgreesWithTheDefinitionAtEveryLengthAndAlignment) {
  std::mt19937 random(1);
  Bytes bytes(64);
  for (std::uint8_t& byte : bytes) byte = random();
  for (std::size_t start = 0; start < 8; ++start) {
    for (std::size_t length = 0; start + length <= bytes.size(); ++length) {
      const ByteView part = ByteView(bytes).subspan(start, length);
      EXPECT_EQ(crc32(part), crc32_bit_by_bit(part)) << length << " bytes from " << start;
    }
  }
}

}  // namespace
}  // namespace familiar
