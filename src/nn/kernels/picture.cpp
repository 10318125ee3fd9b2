// Turns the RGBA input into a three-channel tensor with a border.
#include "nn/kernels/kernels.h"

namespace familiar::nn {
namespace {

class Picture final : public Kernel {
 public:
  Picture(const Layer& layer, const Operands& operands, const std::uint8_t* rgba, int side)
      : Kernel(layer, operands), rgba_(rgba), side_(side) {
    for (int lane = 0; lane < kBlock; ++lane) biases_[lane] = layer.biases[lane % 3];
  }

  void run() override {
    using U8x8 [[gnu::vector_size(8)]] = std::uint8_t;
    const Tensor output = sink().output;
    const int border = geometry().border_before;
    const int side = side_;
    const simd::I16x8 biases = biases_;
    std::int16_t* written = output.data;
    for (int y = 0; y < side; ++y) {
      std::int16_t* row = output.pixel(border + y, border);
      std::fill(written, row, 0);
      const std::uint8_t* source = rgba_ + 4 * y * side;
      // Two pixels at a time. What a store spills past them, the next store or the border overwrites.
      for (int x = 0; x < side; x += 2) {
        const auto pixels = __builtin_convertvector(simd::load<U8x8>(source + 4 * x), simd::I16x8);
        simd::store(row + 3 * x,
                    __builtin_shufflevector(pixels, pixels, 0, 1, 2, 4, 5, 6, 6, 7) * kPictureGain + biases);
      }
      written = row + 3 * side;
    }
    std::fill(written, output.pixel(output.side, 0), 0);
  }

 private:
  const std::uint8_t* rgba_;
  int side_;
  simd::I16x8 biases_{};
};

}  // namespace

std::unique_ptr<Kernel> make_picture(const Layer& layer, const Operands& operands, const std::uint8_t* rgba, int side) {
  return std::make_unique<Picture>(layer, operands, rgba, side);
}

}  // namespace familiar::nn
