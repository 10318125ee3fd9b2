// Makes the kernel for each operator.
#pragma once

#include <memory>

#include "nn/kernels/kernel.h"

namespace familiar::nn {

/// How the wide pointwise layers of a model that tolerates bytes multiply. The two byte forms give the same result.
enum class Products : std::uint8_t {
  kWords,      ///< 16 bits by 16 bits, like every other layer.
  kBytePairs,  ///< 8 bits by 7 bits, summed in 16 bits: fastest on x86 without VNNI.
  kByteQuads,  ///< 8 bits by 7 bits, summed in 32 bits: one instruction on ARM and with VNNI.
};

/// The fastest form for this binary on this processor.
Products fastest_products();

/// Whether a layer is wide enough to repay, and placed well enough to bear, the rounding of its input to bytes.
bool suits_bytes(const Geometry& layer, int input_channels);

/// `rgba` has `side` rows of `side` pixels, and a spare one.
std::unique_ptr<Kernel> make_picture(const Layer& layer, const Operands& operands, const std::uint8_t* rgba, int side);

std::unique_ptr<Kernel> make_convolution(const Layer& layer, const Operands& operands);

/// For a layer that `suits_bytes`, in one of the two byte forms.
std::unique_ptr<Kernel> make_byte_convolution(const Layer& layer, const Operands& operands, Products products);

std::unique_ptr<Kernel> make_depthwise(const Layer& layer, const Operands& operands);
std::unique_ptr<Kernel> make_max_pool(const Layer& layer, const Operands& operands);
std::unique_ptr<Kernel> make_resize(const Layer& layer, const Operands& operands);
std::unique_ptr<Kernel> make_copy(const Layer& layer, const Operands& operands);

}  // namespace familiar::nn
