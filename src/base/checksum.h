// Detects damage to stored bytes.
#pragma once

#include <cstdint>

#include "base/bytes.h"

namespace familiar {

/// The CRC-32 of zlib, PNG and Ethernet. It notices every change within any four consecutive bytes.
std::uint32_t crc32(ByteView bytes);

}  // namespace familiar
