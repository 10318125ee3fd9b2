// Turns a float graph into a fixed-point model.
#include "convert/quantize.h"

#include "convert/steps.h"
#include "nn/kernels/tensor.h"

namespace familiar::convert {
namespace {

/// Layers with no more weights than this keep 16 bits. They add little to the download and suffer most from rounding.
constexpr Index kSmallLayer = 2048;

/// `weights` and `biases` map steps to steps, and `input_mean` is the usual value under each weight of a row.
void round_weights(const Matrix& weights, const Vector& biases, const Vector& input_mean, nn::Layer& layer) {
  const bool is_small = layer.op == nn::Operator::kDepthwise || weights.size() <= kSmallLayer;
  for (int channel = 0; channel < layer.channels; ++channel) {
    const float gain = std::max(weights.row(channel).cwiseAbs().maxCoeff(), 1e-12F) / (is_small ? INT16_MAX : INT8_MAX);
    const Vector levels = (weights.row(channel) / gain).array().round();
    // The bias takes up what rounding the weights adds on average.
    const float drift = is_small ? 0 : input_mean.dot(gain * levels - weights.row(channel));
    std::ranges::transform(levels, std::back_inserter(layer.levels), nn::to_level);
    layer.gains.push_back(gain);
    layer.biases.push_back(nn::to_level(biases[channel] - drift));
  }
}

}  // namespace

nn::Model quantize(const Graph& graph, bool tolerates_bytes) {
  const std::vector<Extent> extents = survey(graph);
  const std::vector<Vector> steps = choose_steps(graph, extents, tolerates_bytes);

  nn::Model model;
  model.input_side = graph.input_side;
  model.tolerates_bytes = tolerates_bytes;
  for (int index = 0; const Node& node : graph.nodes) {
    nn::Layer& layer = model.layers.emplace_back();
    static_cast<nn::Geometry&>(layer) = node;
    layer.slopes.assign(node.slopes.begin(), node.slopes.end());
    if (node.op == nn::Operator::kPicture)
      layer.biases.assign(3, nn::to_level(-graph.normalization.center * nn::kPictureGain));
    if (node.has_weights()) {
      round_weights(steps[index].cwiseInverse().asDiagonal() * weights_per_step(node, steps[node.input]),
                    node.biases.cwiseQuotient(steps[index]),
                    extents[node.input].mean.cwiseQuotient(steps[node.input]).replicate(1, node.kernel * node.kernel),
                    layer);
    }
    ++index;
  }
  for (const auto& parts : graph.outputs) {
    auto& output = model.outputs.emplace_back();
    for (const int part : parts) output.push_back({part, {steps[part].begin(), steps[part].end()}});
  }
  return model;
}

}  // namespace familiar::convert
