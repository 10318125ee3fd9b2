// Translates a TFLite file's operations into the engine's operators.
#pragma once

#include "base/bytes.h"
#include "convert/graph.h"

namespace familiar::convert {

/// The graph of one picture, whatever the file's batch size. Each addition, activation and padding is still a copy
/// node of its own. Fails with `invalid-model`, naming the cause, if the engine cannot run the file.
Graph import_tflite(ByteView bytes, Normalization normalization);

}  // namespace familiar::convert
