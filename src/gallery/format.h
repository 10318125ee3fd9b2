// Writes and reads gallery files, as docs/gallery-format.md lays them out.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "gallery/records.h"

namespace familiar::gallery {

/// What made a file's vectors. Vectors of different embedders cannot be compared, whatever their length.
struct EmbedderIdentity {
  std::string_view name;
  Index dimension = 0;
};

/// `people` are in the order of their names.
Bytes write_file(EmbedderIdentity embedder, std::span<const Person* const> people);

/// The people of a file, each of them valid, in the order of their names and with no sample id twice.
/// Fails with `damaged-gallery`, `newer-gallery`, `wrong-embedder` or `limit-exceeded`.
std::vector<Person> read_file(EmbedderIdentity embedder, ByteView file);

}  // namespace familiar::gallery
