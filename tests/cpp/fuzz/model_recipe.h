// Reads any bytes as a recipe for a small network. A changed byte of a pack rarely leaves its weights the right length,
// so this is how the fuzzer gets odd shapes past the reader and into the kernels.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include "base/bytes.h"
#include "nn/model.h"

namespace familiar::nn {

inline Geometry geometry_from(FuzzedDataProvider& recipe, const Model& model) {
  const auto pick = [&](int least, int most) { return recipe.ConsumeIntegralInRange(least, most); };
  const int last = static_cast<int>(model.layers.size()) - 1;
  if (last < 0)
    return {.op = Operator::kPicture, .border_before = pick(0, 2), .border_after = pick(0, 2), .channels = 3};

  Geometry layer{.op = last == 0 ? Operator::kConvolution : static_cast<Operator>(pick(1, 5)),
                 .activation = static_cast<Activation>(pick(0, 2)),
                 .input = last - pick(0, last)};
  if (pick(0, 3) == 3) layer.residual = pick(0, last);
  if (layer.op != Operator::kCopy && pick(0, 1) == 1) layer.stride = pick(1, 3);
  if (layer.op != Operator::kCopy && pick(0, 1) == 1) layer.kernel = pick(1, 7);
  if (layer.op == Operator::kCopy || layer.op == Operator::kDepthwise) {
    layer.border_before = pick(0, 3);
    layer.border_after = pick(0, 3);
  }
  layer.channels = model.layers[layer.input].channels + (layer.op == Operator::kCopy ? pick(0, 9) : 0);
  if (layer.op == Operator::kConvolution) layer.channels = pick(1, 80);
  return layer;
}

/// The model's arrays have the right lengths, but it may break any other rule of the reader's.
inline Model model_from(ByteView bytes) {
  FuzzedDataProvider recipe(bytes.data(), bytes.size());
  const auto factor = [&] { return recipe.ConsumeIntegral<std::int8_t>() * (recipe.ConsumeBool() ? 64.0F : 0x1p-14F); };
  Model model;
  model.input_side = recipe.ConsumeIntegralInRange(1, 20);
  model.tolerates_bytes = recipe.ConsumeBool();
  for (int count = recipe.ConsumeIntegralInRange(2, 6); count > 0; --count) {
    Layer layer;
    static_cast<Geometry&>(layer) = geometry_from(recipe, model);
    if (layer.has_weights()) {
      const int weights = layer.channels * layer.fan_in(model.layers[layer.input].channels);
      const auto level = recipe.ConsumeIntegral<std::int16_t>();
      layer.levels.assign(weights, recipe.ConsumeBool() ? level : static_cast<std::int16_t>(level / 256));
      layer.gains.assign(layer.channels, factor());
    }
    if (layer.has_weights() || layer.op == Operator::kPicture)
      layer.biases.assign(layer.channels, recipe.ConsumeIntegral<std::int16_t>());
    if (layer.activation == Activation::kPrelu) layer.slopes.assign(layer.channels, factor());
    model.layers.push_back(std::move(layer));
  }
  const int last = static_cast<int>(model.layers.size()) - 1;
  model.outputs = {{{.layer = last, .scales = std::vector<float>(model.layers.back().channels, 1)}}};
  return model;
}

}  // namespace familiar::nn
