// Plans where each layer's output lies in one block of memory.
#pragma once

#include <vector>

#include "nn/model.h"

namespace familiar::nn {

/// Offsets and size count 16-bit values. The size includes all that a kernel may read or write past a tensor's end.
struct ArenaPlan {
  std::vector<int> offsets;
  int size = 0;
};

/// Tensors share memory unless they are needed at the same time, which also keeps the network in the cache.
ArenaPlan plan_arena(const Model& model);

}  // namespace familiar::nn
