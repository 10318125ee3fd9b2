// The operators without weights: max pool, bilinear resize and copy.
#include "nn/kernels/kernels.h"

namespace familiar::nn {
namespace {

using simd::I16x8;

class MaxPool final : public Kernel {
 public:
  using Kernel::Kernel;

  void run() override { geometry().kernel == 2 ? pool(2) : pool(geometry().kernel); }

 private:
  /// Inlined, so that the loops over the usual window of 2 unroll.
  [[gnu::always_inline]] void pool(int window) const {
    const Geometry layer = geometry();
    const Tensor in = input();
    const Sink out = sink();
    for (int y = 0; y < layer.side; ++y) {
      for (int x = 0; x < layer.side; ++x) {
        for (int channel = 0; channel < in.pitch; channel += kBlock) {
          I16x8 largest = I16x8{} + INT16_MIN;
          for (int tap = 0; tap < window * window; ++tap) {
            const std::int16_t* source = in.pixel(y * layer.stride + tap / window, x * layer.stride + tap % window);
            largest = simd::max(largest, simd::load<I16x8>(source + channel));
          }
          out.store(y * layer.side + x, channel, largest);
        }
      }
    }
  }
};

class Resize final : public Kernel {
 public:
  Resize(const Layer& layer, const Operands& operands) : Kernel(layer, operands), blends_(layer.side) {
    const int last = operands.input.side - 1;
    for (int at = 0; at < layer.side; ++at) {
      const float position = std::clamp<float>((at + 0.5F) / layer.stride - 0.5F, 0, last);
      const int first = static_cast<int>(position);
      blends_[at] = {first, std::min(first + 1, last), I16x8{} + to_fraction(position - first)};
    }
  }

  void run() override {
    const Tensor in = input();
    const Sink out = sink();
    int pixel = 0;
    for (const Blend y : blends_) {
      for (const Blend x : blends_) {
        for (int channel = 0; channel < in.pitch; channel += kBlock) {
          const auto row = [&](int index) {
            return x.of(simd::load<I16x8>(in.pixel(index, x.first) + channel),
                        simd::load<I16x8>(in.pixel(index, x.second) + channel));
          };
          out.store(pixel, channel, y.of(row(y.first), row(y.second)));
        }
        ++pixel;
      }
    }
  }

 private:
  /// The two input rows, or columns, that an output one lies between.
  struct Blend {
    int first;
    int second;
    I16x8 share_of_second;

    [[nodiscard]] I16x8 of(I16x8 a, I16x8 b) const {
      return a - simd::times_fraction(a, share_of_second) + simd::times_fraction(b, share_of_second);
    }
  };

  std::vector<Blend> blends_;
};

class Copy final : public Kernel {
 public:
  using Kernel::Kernel;

  void run() override {
    const Tensor in = input();
    const Sink out = sink();
    const int side = out.output.side;
    for (int pixel = 0; pixel < side * side; ++pixel) {
      const int y = pixel / side - geometry().border_before;
      const int x = pixel % side - geometry().border_before;
      const int copied = std::min(x, y) >= 0 && std::max(x, y) < in.side ? in.pitch : 0;
      for (int channel = 0; channel < out.output.pitch; channel += kBlock) {
        out.store(pixel, channel, channel < copied ? simd::load<I16x8>(in.pixel(y, x) + channel) : I16x8{});
      }
    }
  }
};

}  // namespace

std::unique_ptr<Kernel> make_max_pool(const Layer& layer, const Operands& operands) {
  return std::make_unique<MaxPool>(layer, operands);
}

std::unique_ptr<Kernel> make_resize(const Layer& layer, const Operands& operands) {
  return std::make_unique<Resize>(layer, operands);
}

std::unique_ptr<Kernel> make_copy(const Layer& layer, const Operands& operands) {
  return std::make_unique<Copy>(layer, operands);
}

}  // namespace familiar::nn
