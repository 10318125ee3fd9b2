// Plans where each layer's output lies in one block of memory.
#include "nn/arena.h"

#include "nn/kernels/tensor.h"

namespace familiar::nn {
namespace {

constexpr int kCacheLine = 32;

struct Extent {
  int begin;
  int end;
  int last_reader;
};

std::vector<int> last_readers(const Model& model) {
  const int count = static_cast<int>(model.layers.size());
  std::vector<int> last(count);
  for (int index = 0; index < count; ++index) {
    for (const int read : {index, model.layers[index].input, model.layers[index].residual}) {
      if (read != kNoLayer) last[read] = index;
    }
  }
  for (const auto& parts : model.outputs) {
    for (const OutputPart& part : parts) last[part.layer] = count;
  }
  return last;
}

/// A pointwise layer reads each residual value just before it stores the one in the same place.
bool can_overwrite_residual(const Model& model, const Layer& layer) {
  return layer.is_pointwise() && layer.residual != kNoLayer && layer.residual != layer.input &&
         pitch_of(model.layers[layer.residual]) == pitch_of(layer);
}

}  // namespace

ArenaPlan plan_arena(const Model& model) {
  const std::vector<int> last = last_readers(model);
  ArenaPlan plan;
  std::vector<Extent> live;  // In order of address.
  for (int index = 0; const Layer& layer : model.layers) {
    const int size = round_up((layer.side * layer.side + kTile) * pitch_of(layer), kCacheLine);
    std::erase_if(live, [&](const Extent& extent) { return extent.last_reader < index; });

    int begin = 0;
    if (can_overwrite_residual(model, layer) && last[layer.residual] == index)
      begin = plan.offsets[layer.residual];
    else {
      for (const Extent& extent : live) {
        if (begin + size <= extent.begin) break;
        begin = extent.end;
      }
    }
    live.insert(std::ranges::upper_bound(live, begin, {}, &Extent::begin), {begin, begin + size, last[index]});
    plan.offsets.push_back(begin);
    plan.size = std::max(plan.size, begin + size);

    if (layer.op == Operator::kConvolution) {
      // The spare pixels of a line's last tile read this far.
      const Layer& input = model.layers[layer.input];
      plan.size = std::max(
          plan.size, plan.offsets[layer.input] + (input.side * input.side + kTile * layer.stride) * pitch_of(input));
    }
    ++index;
  }
  return plan;
}

}  // namespace familiar::nn
