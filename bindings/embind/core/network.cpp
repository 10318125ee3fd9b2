// Binds a packed network: for the face pipeline to take, and for the tests and benchmarks to run alone.
#include "nn/network.h"

#include "embind/boundary.h"

namespace familiar::bindings {
namespace {

std::unique_ptr<nn::Network> load_network(const Uint8Array& pack) {
  return std::make_unique<nn::Network>(pack.to_vector());
}

std::string identity_of(const nn::Network& network) { return network.identity(); }

Float32Array run_network(nn::Network& network, const Uint8Array& rgba) {
  rgba.copy_to(network.input());
  network.run();
  return Float32Array(network.output(0));
}

}  // namespace

EMSCRIPTEN_BINDINGS(network) {
  emscripten::class_<nn::Network>("Network")
      .function("identity", guarded<identity_of>)
      .function("run", guarded<run_network>);
  emscripten::function("loadNetwork", guarded<load_network>);
}

}  // namespace familiar::bindings
