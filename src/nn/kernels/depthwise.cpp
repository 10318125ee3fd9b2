// Depthwise convolution, eight channels to an instruction, with each product rounded to 16 bits.
#include "nn/kernels/kernels.h"

namespace familiar::nn {
namespace {

using simd::I16x8;

static_assert(kDepthwiseWeightLimit == 1, "Weights are held as fractions");

/// Three vertically neighboring vectors, of the input or of the weights.
struct Column {
  I16x8 top;
  I16x8 middle;
  I16x8 bottom;
};

I16x8 add_products(I16x8 sum, const Column& values, const Column& weights) {
  return sum + simd::times_fraction(values.top, weights.top) + simd::times_fraction(values.middle, weights.middle) +
         simd::times_fraction(values.bottom, weights.bottom);
}

class Depthwise final : public Kernel {
 public:
  Depthwise(const Layer& layer, const Operands& operands)
      : Kernel(layer, operands),
        taps_(layer.kernel * layer.kernel),
        weights_(operands.output.pitch / kBlock * (1 + taps_)) {
    for (int channel = 0; channel < layer.channels; ++channel) {
      I16x8* block = &weights_[channel / kBlock * (1 + taps_)];
      block[0][channel % kBlock] = layer.biases[channel];
      for (int tap = 0; tap < taps_; ++tap) {
        block[1 + tap][channel % kBlock] = to_fraction(layer.gains[channel] * layer.levels[channel * taps_ + tap]);
      }
    }
  }

  void run() override {
    const Geometry& layer = geometry();
    const bool usual = layer.kernel == 3 && layer.side > 1 && layer.side * layer.stride == input().side;
    if (usual && layer.stride == 1 && layer.border_before == 1) {
      run_3x3<1>();
    } else if (usual && layer.stride == 2 && layer.border_before == 0) {
      run_3x3<2>();
    } else {
      run_any_size();
    }
  }

 private:
  template <int Stride>
  void run_3x3() const {
    for (int y = 0; y < geometry().side; ++y) {
      switch (geometry().activation) {
        case Activation::kNone:
          run_row<Stride, Activation::kNone>(y);
          break;
        case Activation::kRelu:
          run_row<Stride, Activation::kRelu>(y);
          break;
        case Activation::kPrelu:
          run_row<Stride, Activation::kPrelu>(y);
          break;
      }
    }
  }

  /// Slides along a row with the weights in registers. Each input column is loaded once, and added to the sums of all
  /// the outputs that it is under.
  template <int Stride, Activation Kind>
  [[gnu::noinline]] void run_row(int y) const {
    const Tensor in = input();
    const Sink out = sink();
    const int pitch = in.pitch;
    const int center = Stride == 1 ? y : 2 * y + 1;
    // A row outside the input is read from the middle row, with zero weights.
    const bool has_top = center > 0;
    const bool has_bottom = center + 1 < in.side;
    const int up = has_top ? -in.side * pitch : 0;
    const int down = has_bottom ? in.side * pitch : 0;

    const I16x8* block = weights_.data();
    for (int channel = 0; channel < pitch; channel += kBlock, block += 10) {
      const I16x8 bias = block[0];
      Column left{block[1], block[4], block[7]};
      Column middle{block[2], block[5], block[8]};
      Column right{block[3], block[6], block[9]};
      if (!has_top) left.top = middle.top = right.top = I16x8{};
      if (!has_bottom) left.bottom = middle.bottom = right.bottom = I16x8{};
      const Slopes& slopes = out.slopes[static_cast<unsigned>(channel) / kBlock];

      const std::int16_t* source = in.pixel(center, 0) + channel;
      std::int16_t* target = out.output.pixel(y, 0) + channel;
      std::int16_t* const last = target + (out.output.side - 1) * pitch;
      const auto next_column = [&] {
        const Column column{simd::load<I16x8>(source + up), simd::load<I16x8>(source),
                            simd::load<I16x8>(source + down)};
        source += pitch;
        return column;
      };

      // `sum` lacks only its right column, and at stride 1 `following` has only its left.
      Column column = next_column();
      I16x8 following = add_products(bias, column, left);
      I16x8 sum = Stride == 1 ? add_products(bias, column, middle) : add_products(following, next_column(), middle);
      do {
        column = next_column();
        simd::store(target, activate<Kind>(add_products(sum, column, right), slopes));
        if constexpr (Stride == 1) {
          sum = add_products(following, column, middle);
          following = add_products(bias, column, left);
        } else {
          sum = add_products(bias, column, left);
          sum = add_products(sum, next_column(), middle);
        }
        target += pitch;
      } while (target != last);
      simd::store(last, activate<Kind>(sum, slopes));
    }
  }

  void run_any_size() const {
    const Geometry& layer = geometry();
    const Tensor in = input();
    const Sink out = sink();
    for (int pixel = 0; pixel < layer.side * layer.side; ++pixel) {
      const int top = pixel / layer.side * layer.stride - layer.border_before;
      const int left = pixel % layer.side * layer.stride - layer.border_before;
      for (int channel = 0; channel < in.pitch; channel += kBlock) {
        const I16x8* block = &weights_[channel / kBlock * (1 + taps_)];
        I16x8 sum = block[0];
        for (int y = std::max(top, 0); y < std::min(top + layer.kernel, in.side); ++y) {
          for (int x = std::max(left, 0); x < std::min(left + layer.kernel, in.side); ++x) {
            const I16x8 weight = block[1 + (y - top) * layer.kernel + x - left];
            sum += simd::times_fraction(simd::load<I16x8>(in.pixel(y, x) + channel), weight);
          }
        }
        out.store(pixel, channel, sum);
      }
    }
  }

  int taps_;
  /// For each block, the bias and then the taps.
  std::vector<I16x8> weights_;
};

}  // namespace

std::unique_ptr<Kernel> make_depthwise(const Layer& layer, const Operands& operands) {
  return std::make_unique<Depthwise>(layer, operands);
}

}  // namespace familiar::nn
