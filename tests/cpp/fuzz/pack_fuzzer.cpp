// Any bytes are either refused as a pack, with `invalid-model`, or are a network that is safe to run.
#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "fuzz/model_recipe.h"
#include "nn/network.h"
#include "nn/pack.h"
#include "nn/program.h"
#include "support/checksums.h"

namespace familiar::nn {
namespace {

/// The reader allows networks that would run for a minute under the sanitizers.
bool is_quick(const Model& model) {
  return std::ranges::all_of(model.layers, [](const Layer& layer) {
    return std::uint64_t{1} * layer.side * layer.side * (layer.levels.size() + 16 * layer.channels) < 1 << 20;
  });
}

void load_and_run(ByteView pack) try {
  Network network(pack);
  const Model model = read_pack(pack);
  if (!is_quick(model)) return;
  std::ranges::fill(network.input(), 255);
  network.run();
  // A native `Network` never picks the relaxed binary's kernels.
  if (!model.tolerates_bytes) return;
  for (const Products products : {Products::kBytePairs, Products::kByteQuads}) Program(model, products).run();
} catch (const Error& error) {
  if (std::string_view(error.code()) != "invalid-model") std::abort();
}

}  // namespace
}  // namespace familiar::nn

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace familiar::nn;
  load_and_run({data, size});
  load_and_run(familiar::with_checksum({data, size}));
  load_and_run(write_pack(model_from({data, size})));
  return 0;
}
