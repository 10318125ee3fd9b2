// Binds the converter from TFLite files to packs.
#include "convert/convert.h"
#include "embind/boundary.h"
#include "face/mesh_points.h"

namespace familiar::bindings {
namespace {

struct PackOptions {
  std::string identity;
  float center = 0;
  float range = 1;
  bool tolerates_bytes = false;
  bool is_mesh = false;
};

struct Packed {
  Uint8Array pack;
  int input_side = 0;
  int output_size = 0;
  float fidelity = 0;
};

/// The x, y and z of the mesh points that the face pipeline reads.
std::vector<int> mesh_values() {
  std::vector<int> values;
  for (const int point : face::kMeshPoints) values.insert(values.end(), {3 * point, 3 * point + 1, 3 * point + 2});
  return values;
}

Packed pack(const Uint8Array& tflite, const PackOptions& options) {
  const convert::Conversion conversion =
      convert::convert(tflite.to_vector(), {.identity = options.identity,
                                            .normalization = {options.center, options.range},
                                            .tolerates_bytes = options.tolerates_bytes,
                                            .kept_values = options.is_mesh ? mesh_values() : std::vector<int>()});
  return {Uint8Array(conversion.pack), conversion.input_side, conversion.output_size, conversion.fidelity};
}

}  // namespace

EMSCRIPTEN_BINDINGS(packer) {
  emscripten::value_object<PackOptions>("PackOptions")
      .field("identity", &PackOptions::identity)
      .field("center", &PackOptions::center)
      .field("range", &PackOptions::range)
      .field("toleratesBytes", &PackOptions::tolerates_bytes)
      .field("isMesh", &PackOptions::is_mesh);
  emscripten::value_object<Packed>("Packed")
      .field("pack", &Packed::pack)
      .field("inputSide", &Packed::input_side)
      .field("outputSize", &Packed::output_size)
      .field("fidelity", &Packed::fidelity);
  emscripten::function("pack", guarded<pack>);
}

}  // namespace familiar::bindings
