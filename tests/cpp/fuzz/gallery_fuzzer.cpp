// Any bytes are either refused as a gallery file, with an `Error`, or are records that write back as the same bytes.
#include <cstdlib>

#include "support/checksums.h"
#include "support/gallery_files.h"

namespace familiar::gallery {
namespace {

void read_and_write(ByteView file) {
  std::vector<Person> people;
  try {
    people = read_file(kTinyEmbedder, file);
  } catch (const Error&) {
    return;
  }
  if (!std::ranges::equal(tiny_file(people), file)) std::abort();
}

}  // namespace
}  // namespace familiar::gallery

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace familiar::gallery;
  read_and_write({data, size});
  read_and_write(familiar::with_checksum({data, size}));
  return 0;
}
