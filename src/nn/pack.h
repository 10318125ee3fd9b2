// Writes a model as a pack file and reads it back.
#pragma once

#include "base/bytes.h"
#include "nn/model.h"

namespace familiar::nn {

Bytes write_pack(const Model& model);

/// Fails with `invalid-model` unless the bytes are a whole pack whose layers fit together within the engine's limits.
/// Whatever this returns is safe to run.
Model read_pack(ByteView pack);

}  // namespace familiar::nn
