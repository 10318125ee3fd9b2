// Writes a model as a pack file and reads it back.
#include "nn/pack.h"

#include <algorithm>
#include <cmath>

#include "base/checksum.h"

namespace familiar::nn {
namespace {

constexpr const char* kInvalid = "invalid-model";
constexpr std::uint32_t kMagic = 0x4e4e4646;  // "FFNN"
constexpr std::uint32_t kVersion = 1;

// Several times what any phone-sized network needs. They bound the memory and time that a damaged pack can ask for.
constexpr int kMaxSide = 512;
constexpr int kMaxChannels = 4096;
constexpr int kMaxKernel = 15;
constexpr int kMaxLayers = 1024;
constexpr int kMaxOutputs = 8;
constexpr std::int64_t kMaxActivations = 64 << 20;
constexpr std::int64_t kMaxProducts = std::int64_t{1} << 33;
constexpr float kMaxMagnitude = 1e4;

void check(bool holds, const char* what) {
  if (!holds) fail(kInvalid, "The packed network is damaged or too large: ", what, ".");
}

void write_numbers(ByteWriter& writer, std::initializer_list<int> numbers) {
  for (const int number : numbers) writer.write(static_cast<std::int16_t>(number));
}

int read_number(ByteReader& reader, int least, int most, const char* what) {
  const int number = reader.read<std::int16_t>();
  if (number < least || number > most) {
    fail(kInvalid, "The packed network's ", what, " is ", number, "; it must be from ", least, " to ", most, ".");
  }
  return number;
}

std::vector<float> read_floats(ByteReader& reader, int count) {
  std::vector<float> values = reader.read_array<float>(count);
  check(std::ranges::all_of(values, [](float value) { return std::abs(value) <= kMaxMagnitude; }), "a factor is huge");
  return values;
}

void write_layer(ByteWriter& writer, const Layer& layer) {
  write_numbers(writer, {static_cast<int>(layer.op), static_cast<int>(layer.activation), layer.input, layer.residual,
                         layer.kernel, layer.stride, layer.border_before, layer.border_after, layer.channels});
  if (layer.has_weights()) {
    const std::vector<std::int8_t> bytes(layer.levels.begin(), layer.levels.end());
    const bool fits = std::ranges::equal(bytes, layer.levels);
    write_numbers(writer, {fits ? 1 : 2});
    fits ? writer.write_array(std::span(bytes)) : writer.write_array(std::span(layer.levels));
  }
  writer.write_array(std::span(layer.gains));
  writer.write_array(std::span(layer.biases));
  writer.write_array(std::span(layer.slopes));
}

Geometry read_geometry(ByteReader& reader, int index) {
  const int last_op = index == 0 ? 0 : static_cast<int>(Operator::kCopy);
  return {
      .op = static_cast<Operator>(read_number(reader, std::min(index, 1), last_op, "operator")),
      .activation = static_cast<Activation>(read_number(reader, 0, static_cast<int>(Activation::kPrelu), "activation")),
      .input = read_number(reader, index == 0 ? kNoLayer : 0, index - 1, "input"),
      .residual = read_number(reader, kNoLayer, index - 1, "residual"),
      .kernel = read_number(reader, 1, kMaxKernel, "kernel size"),
      .stride = read_number(reader, 1, kMaxKernel, "stride"),
      .border_before = read_number(reader, 0, kMaxKernel, "border"),
      .border_after = read_number(reader, 0, kMaxKernel, "border"),
      .channels = read_number(reader, 1, kMaxChannels, "channel count"),
  };
}

bool suits_input(const Geometry& layer, const Geometry& input) {
  const bool borderless = layer.border_before == 0 && layer.border_after == 0;
  const bool one_to_one = layer.kernel == 1 && layer.stride == 1;
  if (layer.op == Operator::kConvolution) return borderless;
  if (input.op == Operator::kPicture) return false;
  if (layer.op == Operator::kCopy) return one_to_one && layer.channels >= input.channels;
  if (layer.channels != input.channels) return false;
  if (layer.op == Operator::kPicture) return one_to_one && layer.activation == Activation::kNone;
  return layer.op == Operator::kDepthwise ? layer.residual == kNoLayer : borderless;
}

void read_weights(ByteReader& reader, int fan_in, Layer& layer) {
  const auto count = static_cast<std::uint64_t>(fan_in) * layer.channels;
  check(count <= reader.remaining(), "its weights are cut short");
  if (read_number(reader, 1, 2, "weight size") == 1) {
    const std::vector<std::int8_t> bytes = reader.read_array<std::int8_t>(count);
    layer.levels.assign(bytes.begin(), bytes.end());
  } else {
    layer.levels = reader.read_array<std::int16_t>(count);
  }
  layer.gains = read_floats(reader, layer.channels);
}

Layer read_layer(ByteReader& reader, const Model& model) {
  Layer layer;
  static_cast<Geometry&>(layer) = read_geometry(reader, static_cast<int>(model.layers.size()));
  const Geometry pixels{.side = model.input_side, .channels = 3};
  const Geometry& input = layer.input == kNoLayer ? pixels : model.layers[layer.input];
  layer.side = layer.side_for(input.side);
  check(layer.side >= 1 && layer.side <= kMaxSide && suits_input(layer, input), "a layer does not suit its input");
  if (layer.residual != kNoLayer) {
    const Layer& residual = model.layers[layer.residual];
    check(residual.op != Operator::kPicture && residual.side == layer.side && residual.channels <= layer.channels,
          "a layer does not suit its residual");
  }
  if (layer.has_weights()) read_weights(reader, layer.fan_in(input.channels), layer);
  if (layer.has_weights() || layer.op == Operator::kPicture)
    layer.biases = reader.read_array<std::int16_t>(layer.channels);
  if (layer.activation == Activation::kPrelu) layer.slopes = read_floats(reader, layer.channels);
  return layer;
}

void check_cost(const Model& model) {
  std::int64_t activations = 0;
  std::int64_t products = 0;
  const auto count = [&](const Layer& layer) {
    activations += std::int64_t{layer.side} * layer.side * (layer.channels + 7);
  };
  for (const Layer& layer : model.layers) {
    count(layer);
    products += std::int64_t{layer.side} * layer.side * static_cast<std::int64_t>(layer.levels.size());
  }
  for (const auto& parts : model.outputs) {
    for (const OutputPart& part : parts) count(model.layers[part.layer]);
  }
  check(activations <= kMaxActivations && products <= kMaxProducts, "it needs too much memory or time");
}

}  // namespace

Bytes write_pack(const Model& model) {
  ByteWriter writer;
  writer.write(kMagic);
  writer.write(kVersion);
  writer.write_string(model.identity);
  write_numbers(writer, {model.input_side, model.tolerates_bytes ? 1 : 0, static_cast<int>(model.layers.size())});
  for (const Layer& layer : model.layers) write_layer(writer, layer);
  write_numbers(writer, {static_cast<int>(model.outputs.size())});
  for (const auto& parts : model.outputs) {
    write_numbers(writer, {static_cast<int>(parts.size())});
    for (const OutputPart& part : parts) {
      write_numbers(writer, {part.layer});
      writer.write_array(std::span(part.scales));
    }
  }
  writer.write(crc32(writer.bytes()));
  return writer.take();
}

Model read_pack(ByteView pack) {
  ByteReader reader(pack, kInvalid);
  if (reader.read<std::uint32_t>() != kMagic) fail(kInvalid, "The file is not a packed network.");
  if (const auto version = reader.read<std::uint32_t>(); version != kVersion) {
    fail(kInvalid, "The network was packed in format ", version, ", and this release reads format ", kVersion, ".");
  }
  Model model;
  model.identity = reader.read_string();
  model.input_side = read_number(reader, 1, kMaxSide, "input side");
  model.tolerates_bytes = read_number(reader, 0, 1, "precision") == 1;
  const int layer_count = read_number(reader, 2, kMaxLayers, "layer count");
  model.layers.reserve(layer_count);
  for (int index = 0; index < layer_count; ++index) model.layers.push_back(read_layer(reader, model));

  model.outputs.resize(read_number(reader, 1, kMaxOutputs, "output count"));
  for (auto& parts : model.outputs) {
    parts.resize(read_number(reader, 1, kMaxOutputs, "count of an output's parts"));
    for (OutputPart& part : parts) {
      part.layer = read_number(reader, 1, layer_count - 1, "output layer");
      part.scales = read_floats(reader, model.layers[part.layer].channels);
    }
  }
  check(reader.read<std::uint32_t>() == crc32(pack.first(pack.size() - sizeof(std::uint32_t))),
        "its checksum is wrong");
  check(reader.remaining() == 0, "it goes on past its end");
  check_cost(model);
  return model;
}

}  // namespace familiar::nn
