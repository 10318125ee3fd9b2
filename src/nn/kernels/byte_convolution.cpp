// Pointwise convolution in 8-bit products, which relaxed SIMD computes at two to four times the rate of 16-bit ones.
//
// Each pixel is rounded to signed bytes on a scale of its own. The instructions are portable only while the weights are
// from 0 to 127, so those are stored plus 64, and each sum starts at -64 times the sum of its inputs.
//
// Without VNNI, x86 is fast only if it also sums in 16 bits. Channels are therefore taken in chunks, and in a chunk
// the even pairs of channels go to one 16-bit sum and the odd pairs to another. Both factors of each sum are scaled to
// a Euclidean length of at most 181. By the Cauchy-Schwarz inequality the sum is then within 181^2 < 2^15 for any
// input.
#include "nn/kernels/kernels.h"

namespace familiar::nn {
namespace {

using simd::F32x4;
using simd::I16x8;
using simd::I32x4;
using simd::I8x16;

/// Longer chunks would leave each number too small a share of the length: this one leaves about 22 levels.
constexpr int kChunk = 128;
/// 181, less what rounding can add to the length of a chunk's 64 even or odd numbers.
constexpr float kMaxLength = 177;
constexpr int kWeightOffset = 64;
/// Channels that are rounded at once.
constexpr int kRounded = 2 * kBlock;

/// The factor that brings a vector within both limits, given its largest magnitude and its largest squared length.
float fitting_factor(float largest, float limit, float squared_length) {
  return std::min(limit / std::max(largest, 1.0F), kMaxLength / std::sqrt(std::max(squared_length, 1.0F)));
}

/// The even pairs' total in lanes 0 and 2, and the odd pairs' in lanes 1 and 3.
template <typename Vector>
Vector fold_halves(Vector pairs) {
  return pairs + __builtin_shufflevector(pairs, pairs, 2, 3, 0, 1);
}

template <Products Form>
class ByteConvolution final : public Kernel {
 public:
  ByteConvolution(const Layer& layer, const Operands& operands)
      : Kernel(layer, operands),
        depth_(operands.input.pitch),
        weights_(operands.output.pitch * depth_, kWeightOffset),
        gains_(operands.output.pitch),
        biases_(operands.output.pitch),
        bytes_(kTile * depth_ / sizeof(I8x16)),
        starts_(kTile * round_up(depth_, kChunk) / kChunk) {
    for (int channel = 0; channel < layer.channels; ++channel) pack_channel(layer, channel);
  }

  void run() override {
    const int count = geometry().side * geometry().side;
    for (int pixel = 0; pixel < count; pixel += kTile) {
      round_tile(input().pixel(pixel));
      multiply_tile(pixel);
    }
  }

 private:
  /// Weights lie by block, then by four inputs, then by output channel.
  void pack_channel(const Layer& layer, int channel) {
    const std::int16_t* levels = &layer.levels[channel * depth_];
    const float factor = factor_for(levels, kWeightOffset - 1);
    gains_[channel] = layer.gains[channel] / factor;
    biases_[channel] = layer.biases[channel];
    std::int8_t* column = &weights_[channel / kBlock * kBlock * depth_ + channel % kBlock * 4];
    for (int at = 0; at < depth_; at += 4) {
      const I32x4 four{levels[at], levels[at + 1], levels[at + 2], levels[at + 3]};
      const I32x4 rounded = round_to_int(simd::to_float(four) * factor) + kWeightOffset;
      const I16x8 words = simd::narrow(rounded, rounded);
      const I8x16 bytes = simd::narrow(words, words);
      std::memcpy(column + at * kBlock, &bytes, 4);
    }
  }

  /// Adding 1.5 * 2^23 leaves a float's nearest integer in its low bits, which is quicker than any conversion.
  static constexpr float kRounder = 0x1.8p23F;
  static I32x4 round_to_int(F32x4 values) {
    return simd::as<I32x4>(values + kRounder) - simd::as<std::int32_t>(kRounder);
  }

  [[nodiscard]] float factor_for(const std::int16_t* values, float limit) const {
    I16x8 highest{};
    I16x8 lowest{};
    F32x4 longest{};
    for (int chunk = 0; chunk < depth_; chunk += kChunk) {
      F32x4 squares{};
      for (int at = chunk; at < std::min(chunk + kChunk, depth_); at += kRounded) {
        const auto first = simd::load<I16x8>(values + at);
        const auto second = simd::load<I16x8>(values + at + kBlock);
        highest = simd::max(highest, simd::max(first, second));
        lowest = simd::min(lowest, simd::min(first, second));
        squares += simd::to_float(simd::dot_pairs(first, first)) + simd::to_float(simd::dot_pairs(second, second));
      }
      // The bits of positive floats are in the floats' order, and the integer maximum is one instruction.
      longest = simd::as<F32x4>(simd::max(simd::as<I32x4>(longest), simd::as<I32x4>(fold_halves(squares))));
    }
    I16x8 largest = simd::max(highest, ~lowest);
    largest = simd::max(largest, __builtin_shufflevector(largest, largest, 4, 5, 6, 7, 0, 1, 2, 3));
    largest = simd::max(largest, __builtin_shufflevector(largest, largest, 2, 3, 0, 1, 2, 3, 0, 1));
    return fitting_factor(std::max(largest[0], largest[1]) + 1, limit, std::max(longest[0], longest[1]));
  }

  /// Rounds a tile's pixels into `bytes_`, and notes their scales and the starts of their sums.
  [[gnu::noinline]] void round_tile(const std::int16_t* source) {
    const int depth = depth_;
    std::array<int, kTile> fractions;
    for (int i = 0; i < kTile; ++i) {
      fractions[i] = static_cast<int>(std::min<float>(32768 * factor_for(source + i * depth, INT8_MAX), INT16_MAX));
      scales_[i] = 32768.0F / fractions[i];
    }
    I8x16* target = bytes_.data();
    for (int i = 0; i < kTile; ++i, source += depth) {
      const I16x8 fraction = I16x8{} + static_cast<std::int16_t>(fractions[i]);
      for (int chunk = 0; chunk < depth; chunk += kChunk) {
        I16x8 total{};
        for (int at = chunk; at < std::min(chunk + kChunk, depth); at += kRounded) {
          const I16x8 first = simd::times_fraction(simd::load<I16x8>(source + at), fraction);
          const I16x8 second = simd::times_fraction(simd::load<I16x8>(source + at + kBlock), fraction);
          total += first + second;
          *target++ = simd::narrow(first, second);
        }
        const I32x4 start = fold_halves(simd::dot_pairs(total, I16x8{} - kWeightOffset));
        starts_[chunk / kChunk * kTile + i] =
            Form == Products::kByteQuads ? start[0] + start[1] : (start[0] & 0xffff) | (start[1] << 16);
      }
    }
  }

  using Sum = std::conditional_t<Form == Products::kByteQuads, I32x4, I16x8>;
  using Totals = std::array<I32x4, 2 * kTile>;

  static Sum add_products(Sum sum, I8x16 values, I8x16 weights) {
    if constexpr (Form == Products::kByteQuads) {
      return simd::add_dot_quads(sum, values, weights);
    } else {
      return sum + simd::dot_pairs(values, weights);
    }
  }

  /// One chunk of one block: for each pixel, the low four channels and then the high four.
  [[gnu::always_inline]] static Totals multiply_chunk(const std::int8_t* quad, int length, int depth,
                                                      const std::int8_t* weights, const std::int32_t* starts) {
    std::array<Sum, 2 * kTile> sums;
    for (int i = 0; i < kTile; ++i) sums[2 * i] = sums[2 * i + 1] = simd::load_repeated<Sum>(starts + i);
    const std::int8_t* const end = quad + length;
    do {
      const auto low_weights = simd::load<I8x16>(weights);
      const auto high_weights = simd::load<I8x16>(weights + sizeof(I8x16));
      for (int i = 0; i < kTile; ++i) {
        const auto values = simd::load_repeated<I8x16>(quad + i * depth);
        sums[2 * i] = add_products(sums[2 * i], values, low_weights);
        sums[2 * i + 1] = add_products(sums[2 * i + 1], values, high_weights);
      }
      weights += 4 * kBlock;
      quad += 4;
    } while (quad != end);

    if constexpr (Form == Products::kByteQuads) {
      return sums;
    } else {
      Totals totals;
      for (int i = 0; i < 2 * kTile; ++i) totals[i] = simd::dot_pairs(sums[i], I16x8{} + 1);
      return totals;
    }
  }

  [[gnu::noinline]] void multiply_tile(int pixel) const {
    const Sink out = sink();
    const int depth = depth_;
    const auto* bytes = reinterpret_cast<const std::int8_t*>(bytes_.data());
    const std::int8_t* weights = weights_.data();
    for (int channel = 0; channel < out.output.pitch; channel += kBlock, weights += kBlock * depth) {
      Totals totals = multiply_chunk(bytes, std::min(kChunk, depth), depth, weights, starts_.data());
      for (int chunk = kChunk; chunk < depth; chunk += kChunk) {
        const Totals more = multiply_chunk(bytes + chunk, std::min(kChunk, depth - chunk), depth,
                                           weights + chunk * kBlock, &starts_[chunk / kChunk * kTile]);
        for (int i = 0; i < 2 * kTile; ++i) totals[i] += more[i];
      }
      const auto rescale = [&](I32x4 total, int first, F32x4 scale) {
        return round_to_int(simd::to_float(total) * scale * simd::load<F32x4>(&gains_[first]) +
                            simd::load<F32x4>(&biases_[first]));
      };
      std::array<I16x8, kTile> sums;
      for (int i = 0; i < kTile; ++i) {
        const auto scale = simd::load_repeated<F32x4>(&scales_[i]);
        sums[i] = simd::narrow(rescale(totals[2 * i], channel, scale), rescale(totals[2 * i + 1], channel + 4, scale));
      }
      out.store(pixel, channel, sums);
    }
  }

  int depth_;
  std::vector<std::int8_t> weights_;
  std::vector<float> gains_;
  std::vector<float> biases_;
  // The tile at hand.
  std::vector<I8x16> bytes_;
  std::vector<std::int32_t> starts_;
  std::array<float, kTile> scales_{};
};

}  // namespace

Products fastest_products() {
#ifdef __wasm_relaxed_simd__
  // Weights past 127 show how the engine computes a quad. If it is by two pairs, as on x86 without VNNI, each pair
  // saturates. Either answer is safe, since both forms are right on every processor.
  const volatile std::int8_t past_range = -1;
  const I32x4 sum = simd::add_dot_quads(I32x4{}, I8x16{} + INT8_MAX, I8x16{} + static_cast<std::int8_t>(past_range));
  return sum[0] == 2 * INT16_MAX ? Products::kBytePairs : Products::kByteQuads;
#else
  return Products::kWords;
#endif
}

bool suits_bytes(const Geometry& layer, int input_channels) {
  // A network's first and last layers suffer most from rounding: the first see raw contrast, and after the last no sum
  // over many pixels averages it away. In our embedder they are a quarter of the work and a third of the error.
  const bool is_inner = layer.side >= 8 && layer.side <= 32;
  return layer.is_pointwise() && is_inner && input_channels >= 64 && input_channels % kRounded == 0 &&
         layer.channels >= 32;
}

std::unique_ptr<Kernel> make_byte_convolution(const Layer& layer, const Operands& operands, Products products) {
  if (products == Products::kBytePairs) return std::make_unique<ByteConvolution<Products::kBytePairs>>(layer, operands);
  return std::make_unique<ByteConvolution<Products::kByteQuads>>(layer, operands);
}

}  // namespace familiar::nn
