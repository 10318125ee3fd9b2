// Packs the slopes that every kernel applies.
#include "nn/kernels/kernel.h"

namespace familiar::nn {

Kernel::Kernel(const Layer& layer, const Operands& operands)
    : geometry_(layer), operands_(operands), slopes_(round_up(layer.channels, kBlock) / kBlock) {
  for (std::size_t channel = 0; channel < layer.slopes.size(); ++channel) {
    const float whole = std::nearbyint(layer.slopes[channel]);
    Slopes& block = slopes_[channel / kBlock];
    block.whole[channel % kBlock] = to_level(whole - 1);
    block.fraction[channel % kBlock] = to_fraction(layer.slopes[channel] - whole);
  }
}

}  // namespace familiar::nn
