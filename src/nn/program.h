// A model made ready to run: its kernels and the memory they work in.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "nn/kernels/kernels.h"
#include "nn/model.h"

namespace familiar::nn {

class Program {
 public:
  /// `model` passes the checks of `read_pack`. The program keeps no reference to it.
  Program(const Model& model, Products products);

  /// RGBA.
  std::span<std::uint8_t> input() { return std::span(rgba_).first(rgba_.size() - kSpareBytes); }

  void run();

  [[nodiscard]] const std::vector<std::vector<float>>& outputs() const { return outputs_; }

 private:
  /// The picture kernel reads two pixels at a time.
  static constexpr int kSpareBytes = 4;

  struct Part {
    Tensor tensor;
    std::vector<float> scales;
    float* target;
  };

  std::vector<std::uint8_t> rgba_;
  std::vector<simd::I16x8> arena_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
  std::vector<std::vector<float>> outputs_;
  std::vector<Part> parts_;
};

}  // namespace familiar::nn
