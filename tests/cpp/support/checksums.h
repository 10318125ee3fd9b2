// Takes the checksum off the end of a file and puts a right one on, so that a test can get damage past it.
#pragma once

#include "base/checksum.h"

namespace familiar {

inline Bytes without_checksum(Bytes file) {
  file.resize(file.size() - sizeof(std::uint32_t));
  return file;
}

inline Bytes with_checksum(ByteView contents) {
  ByteWriter writer;
  writer.write_array(contents);
  writer.write(crc32(contents));
  return writer.take();
}

}  // namespace familiar
