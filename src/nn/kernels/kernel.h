// What all kernels share: their operands, and the residual and activation that they apply before each store.
#pragma once

#include <array>
#include <vector>

#include "nn/kernels/simd.h"
#include "nn/kernels/tensor.h"
#include "nn/model.h"

namespace familiar::nn {

struct Operands {
  Tensor input;
  Tensor residual;  ///< Its pitch is 0 if there is none.
  Tensor output;
};

/// One block's PReLU slopes. They often pass 1, so each is split: `slope = 1 + whole + fraction`.
struct Slopes {
  simd::I16x8 whole{};
  simd::I16x8 fraction{};
};

template <Activation Kind>
simd::I16x8 activate(simd::I16x8 value, const Slopes& slopes) {
  if constexpr (Kind == Activation::kRelu) return simd::max(value, simd::I16x8{});
  if constexpr (Kind == Activation::kPrelu) {
    const simd::I16x8 negative = simd::min(value, simd::I16x8{});
    return value + negative * slopes.whole + simd::times_fraction(negative, slopes.fraction);
  }
  return value;
}

/// Stores a kernel's sums, with the residual added and the activation applied. Kernels copy it into a local, so that
/// their stores cannot alias its fields.
struct Sink {
  Tensor output;
  Tensor residual;
  Activation activation;
  const Slopes* slopes;

  /// Stores the block that starts at `channel`, for neighboring pixels from `pixel` on.
  template <std::size_t Count>
  [[gnu::always_inline]] void store(int pixel, int channel, std::array<simd::I16x8, Count> values) const {
    if (channel < residual.pitch) {
      const std::int16_t* source = residual.pixel(pixel) + channel;
      for (simd::I16x8& value : values) {
        value = simd::add_saturating(value, simd::load<simd::I16x8>(source));
        source += residual.pitch;
      }
    }
    if (activation == Activation::kRelu) {
      for (simd::I16x8& value : values) value = activate<Activation::kRelu>(value, {});
    } else if (activation == Activation::kPrelu) {
      const Slopes block = slopes[static_cast<unsigned>(channel) / kBlock];
      for (simd::I16x8& value : values) value = activate<Activation::kPrelu>(value, block);
    }
    std::int16_t* target = output.pixel(pixel) + channel;
    for (const simd::I16x8 value : values) {
      simd::store(target, value);
      target += output.pitch;
    }
  }

  [[gnu::always_inline]] void store(int pixel, int channel, simd::I16x8 value) const {
    store(pixel, channel, std::array{value});
  }
};

/// One layer, with its weights packed in reading order and its tensors in place.
class Kernel {
 public:
  Kernel(const Layer& layer, const Operands& operands);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  virtual void run() = 0;

 protected:
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] Tensor input() const { return operands_.input; }
  [[nodiscard]] Sink sink() const {
    return {operands_.output, operands_.residual, geometry_.activation, slopes_.data()};
  }

 private:
  Geometry geometry_;
  Operands operands_;
  std::vector<Slopes> slopes_;
};

}  // namespace familiar::nn
