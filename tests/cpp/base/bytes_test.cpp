// Tests the byte writer and the bounded reader.
#include "base/bytes.h"

#include <gmock/gmock.h>

#include "support/errors.h"

namespace familiar {
namespace {

TEST(Bytes, ReadsBackWhatWasWritten) {
  const std::vector<float> list{1.5F, -2};
  ByteWriter writer;
  writer.write<std::uint16_t>(513);
  writer.write_list(std::span(list));
  writer.write_string("Zoë");

  ByteReader reader(writer.bytes(), "damaged");
  EXPECT_EQ(reader.read<std::uint16_t>(), 513);
  EXPECT_EQ(reader.read_list<float>(), list);
  EXPECT_EQ(reader.read_string(), "Zoë");
  EXPECT_EQ(reader.remaining(), 0);
}

TEST(Bytes, RefusesAListLongerThanTheFile) {
  const Bytes bytes{255, 255, 255, 255, 0};
  EXPECT_EQ(error_of([&] { ByteReader(bytes, "damaged").read_list<double>(); }),
            "damaged: The file is cut short: 34359738360 bytes are needed and 1 are left.");
}

}  // namespace
}  // namespace familiar
