// Builds a model's kernels over a planned arena, and runs them.
#include "nn/program.h"

#include "nn/arena.h"

namespace familiar::nn {
namespace {

std::unique_ptr<Kernel> make_kernel(const Model& model, const Layer& layer, const Operands& operands, Products products,
                                    const std::uint8_t* rgba) {
  switch (layer.op) {
    case Operator::kPicture:
      return make_picture(layer, operands, rgba, model.input_side);
    case Operator::kDepthwise:
      return make_depthwise(layer, operands);
    case Operator::kMaxPool:
      return make_max_pool(layer, operands);
    case Operator::kResize:
      return make_resize(layer, operands);
    case Operator::kCopy:
      return make_copy(layer, operands);
    case Operator::kConvolution:
      break;
  }
  const bool in_bytes =
      products != Products::kWords && model.tolerates_bytes && suits_bytes(layer, model.layers[layer.input].channels);
  return in_bytes ? make_byte_convolution(layer, operands, products) : make_convolution(layer, operands);
}

}  // namespace

Program::Program(const Model& model, Products products) : rgba_(4 * model.input_side * model.input_side + kSpareBytes) {
  const ArenaPlan plan = plan_arena(model);
  arena_.resize(round_up(plan.size, kBlock) / kBlock);
  const auto tensor_of = [&](int index) -> Tensor {
    if (index == kNoLayer) return {};
    const Layer& layer = model.layers[index];
    return {reinterpret_cast<std::int16_t*>(arena_.data()) + plan.offsets[index], layer.side, pitch_of(layer)};
  };

  for (int index = 0; const Layer& layer : model.layers) {
    const Operands operands{tensor_of(layer.input), tensor_of(layer.residual), tensor_of(index++)};
    kernels_.push_back(make_kernel(model, layer, operands, products, rgba_.data()));
  }

  const auto size_of = [&](const OutputPart& part) {
    return model.layers[part.layer].side * model.layers[part.layer].side * part.scales.size();
  };
  for (const auto& parts : model.outputs) {
    std::size_t size = 0;
    for (const OutputPart& part : parts) size += size_of(part);
    float* target = outputs_.emplace_back(size).data();
    for (const OutputPart& part : parts) {
      parts_.push_back({tensor_of(part.layer), part.scales, target});
      target += size_of(part);
    }
  }
}

void Program::run() {
  for (const auto& kernel : kernels_) kernel->run();
  for (const auto& [tensor, scales, first] : parts_) {
    float* target = first;
    for (int pixel = 0; pixel < tensor.side * tensor.side; ++pixel) {
      target =
          std::ranges::transform(scales, std::span(tensor.pixel(pixel), scales.size()), target, std::multiplies{}).out;
    }
  }
}

}  // namespace familiar::nn
