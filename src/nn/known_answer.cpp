// Checks that the engine's SIMD computes rightly.
#include "nn/known_answer.h"

#include "base/error.h"
#include "nn/program.h"

namespace familiar::nn {
namespace {

// Every kernel is exact to the bit on every processor. The native tests, which use no WebAssembly, confirm both values.
constexpr std::uint32_t kWordsHash = 2939659665;
constexpr std::uint32_t kBytesHash = 3048310330;

constexpr int kWidth = 64;

/// From -127 to 127.
int next_level(std::uint32_t& state) {
  state = state * 1664525U + 1013904223U;
  return static_cast<int>((state >> 16) % 255) - 127;
}

Model tiny_model(std::uint32_t& state) {
  using enum Operator;
  using enum Activation;
  const std::array<Geometry, 7> geometries{{
      {.op = kPicture, .border_after = 1, .side = 17, .channels = 3},
      {.op = kConvolution, .activation = kPrelu, .input = 0, .kernel = 3, .stride = 2, .side = 8, .channels = kWidth},
      {.op = kDepthwise, .input = 1, .kernel = 3, .border_before = 1, .border_after = 1, .side = 8, .channels = kWidth},
      {.op = kConvolution, .activation = kRelu, .input = 2, .residual = 1, .side = 8, .channels = kWidth},
      {.op = kDepthwise,
       .activation = kPrelu,
       .input = 3,
       .kernel = 3,
       .stride = 2,
       .border_after = 1,
       .side = 4,
       .channels = kWidth},
      {.op = kMaxPool, .input = 4, .kernel = 2, .stride = 2, .side = 2, .channels = kWidth},
      {.op = kResize, .input = 5, .residual = 4, .stride = 2, .side = 4, .channels = kWidth},
  }};
  Model model;
  model.input_side = 16;
  model.tolerates_bytes = true;
  for (const Geometry& geometry : geometries) {
    Layer& layer = model.layers.emplace_back();
    static_cast<Geometry&>(layer) = geometry;
    layer.gains.assign(layer.channels, 1.0F / 1024);
    layer.levels.resize(layer.has_weights() ? layer.channels * layer.fan_in(geometries[layer.input].channels) : 0);
    for (std::int16_t& level : layer.levels) level = static_cast<std::int16_t>(next_level(state));
    for (int channel = 0; channel < layer.channels; ++channel) {
      layer.biases.push_back(static_cast<std::int16_t>(next_level(state)));
      layer.slopes.push_back(next_level(state) / 64.0F);
    }
  }
  model.outputs = {{{.layer = 6, .scales = std::vector<float>(kWidth, 1)}}};
  return model;
}

}  // namespace

std::uint32_t known_answer_hash(Products products) {
  std::uint32_t state = 1;
  Program program(tiny_model(state), products);
  for (std::uint8_t& byte : program.input()) byte = static_cast<std::uint8_t>(next_level(state));
  program.run();
  std::uint32_t hash = 0;
  for (const float value : program.outputs().front()) hash = hash * 31 + static_cast<int>(value);
  return hash;
}

void check_known_answer(Products products, std::uint32_t hash) {
  if (const std::uint32_t expected = products == Products::kWords ? kWordsHash : kBytesHash; hash != expected) {
    fail("broken-simd", "This WebAssembly engine computes SIMD wrongly: a test network gave ", hash, " instead of ",
         expected, ". Update the browser or the operating system.");
  }
}

}  // namespace familiar::nn
