// Dense convolution in 16-bit products.
//
// In a channel-last tensor, the values under one row of the kernel lie end to end. So a k x k convolution is k runs of
// a matrix product, read in place, and no patches are gathered.
#include <span>

#include "nn/kernels/kernels.h"

namespace familiar::nn {
namespace {

using simd::I16x8;
using simd::I32x4;

/// The weights' binary point: the fine one wherever they fit. There are just two, because a constant shift is one
/// instruction and a variable one is four.
constexpr int kFinePoint = 14;
constexpr int kCoarsePoint = 11;
static_assert(kConvolutionWeightLimit * (1 << kCoarsePoint) == 32768);

bool fits_fine_point(const Layer& layer) {
  const std::size_t fan_in = layer.levels.size() / layer.channels;
  for (int channel = 0; channel < layer.channels; ++channel) {
    int largest = 0;
    for (const int level : std::span(layer.levels).subspan(channel * fan_in, fan_in))
      largest = std::max(largest, std::abs(level));
    if (largest * layer.gains[channel] * (1 << kFinePoint) > INT16_MAX) return false;
  }
  return true;
}

template <int Point>
class Convolution final : public Kernel {
 public:
  Convolution(const Layer& layer, const Operands& operands) : Kernel(layer, operands) {
    const int input_channels = static_cast<int>(layer.levels.size()) / layer.channels / layer.kernel / layer.kernel;
    const int pitch = operands.input.pitch;
    run_length_ = round_up((layer.kernel - 1) * pitch + input_channels, 2);
    weights_.resize(operands.output.pitch * layer.kernel * run_length_);
    biases_.resize(operands.output.pitch);

    // By block, then by pair of inputs, then by output channel.
    const std::int16_t* level = layer.levels.data();
    for (int channel = 0; channel < layer.channels; ++channel) {
      biases_[channel] = layer.biases[channel] * (1 << Point) + (1 << (Point - 1));
      const float gain = layer.gains[channel] * (1 << Point);
      std::int16_t* column = &weights_[channel / kBlock * kBlock * layer.kernel * run_length_ + channel % kBlock * 2];
      for (int tap = 0; tap < layer.kernel * layer.kernel; ++tap) {
        const unsigned first = tap / layer.kernel * run_length_ + tap % layer.kernel * pitch;
        for (unsigned at = first; at < first + input_channels; ++at) {
          column[at / 2 * 2 * kBlock + at % 2] = to_level(gain * *level++);
        }
      }
    }
  }

  void run() override {
    const Geometry& layer = geometry();
    if (layer.is_pointwise()) {
      run_line<true>(input().data, 0, layer.side * layer.side);
      return;
    }
    // A line's last tile may run into the next line, which then overwrites it.
    for (int y = 0; y < layer.side; ++y)
      run_line<false>(input().pixel(y * layer.stride, 0), y * layer.side, layer.side);
  }

 private:
  static std::array<I16x8, kTile> narrow_tile(const std::array<I32x4, kTile>& low,
                                              const std::array<I32x4, kTile>& high) {
    std::array<I16x8, kTile> sums;
    for (int i = 0; i < kTile; ++i) sums[i] = simd::narrow(low[i] >> Point, high[i] >> Point);
    return sums;
  }

  /// Computes `count` output pixels whose inputs are evenly spaced, from output pixel `first` on.
  template <bool Pointwise>
  [[gnu::noinline]] void run_line(const std::int16_t* source, int first, int count) const {
    const Sink out = sink();
    const int rows = Pointwise ? 1 : geometry().kernel;
    const int row_pitch = input().side * input().pitch;
    const int spacing = geometry().stride * input().pitch;
    const int run_length = run_length_;
    const std::int32_t* const biases = biases_.data();

    for (int pixel = first; pixel < first + count; pixel += kTile, source += kTile * spacing) {
      const std::int16_t* weights = weights_.data();
      for (int channel = 0; channel < out.output.pitch; channel += kBlock) {
        // Four pixels by eight channels is the largest tile that stays in the sixteen registers of x86.
        std::array<I32x4, kTile> low;
        std::array<I32x4, kTile> high;
        low.fill(simd::load<I32x4>(biases + channel));
        high.fill(simd::load<I32x4>(biases + channel + 4));
        for (int row = 0; row < rows; ++row) {
          const std::int16_t* pair = source + row * row_pitch;
          const std::int16_t* const end = pair + run_length;
          do {
            const auto low_weights = simd::load<I16x8>(weights);
            const auto high_weights = simd::load<I16x8>(weights + kBlock);
            for (int i = 0; i < kTile; ++i) {
              const auto values = simd::load_repeated<I16x8>(pair + i * spacing);
              low[i] += simd::dot_pairs(values, low_weights);
              high[i] += simd::dot_pairs(values, high_weights);
            }
            weights += 2 * kBlock;
            pair += 2;
          } while (pair != end);
        }
        out.store(pixel, channel, narrow_tile(low, high));
      }
    }
  }

  int run_length_;
  std::vector<std::int16_t> weights_;
  std::vector<std::int32_t> biases_;
};

}  // namespace

std::unique_ptr<Kernel> make_convolution(const Layer& layer, const Operands& operands) {
  if (fits_fine_point(layer)) return std::make_unique<Convolution<kFinePoint>>(layer, operands);
  return std::make_unique<Convolution<kCoarsePoint>>(layer, operands);
}

}  // namespace familiar::nn
