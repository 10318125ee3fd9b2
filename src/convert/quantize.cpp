// Turns a float graph into a fixed-point model.
#include "convert/quantize.h"

#include <numeric>

#include "convert/evaluate.h"
#include "convert/test_card.h"
#include "convert/tflite_file.h"
#include "nn/kernels/tensor.h"

namespace familiar::convert {
namespace {

using nn::Operator;

constexpr unsigned kTestCards = 16;
/// How far past its peak on the test cards a value may go. It leaves the peak 13 bits.
constexpr float kHeadroom = 4;
/// A channel that the test cards barely excite may answer to real faces, so its peak counts as at least this share of
/// its tensor's median peak.
constexpr float kQuietChannel = 0.5;
/// Layers with no more weights than this keep 16 bits. They add little to the download and suffer most from rounding.
constexpr Index kSmallLayer = 2048;

/// What one step is worth, for each node and channel. Tensors that are copied or added to one another without a
/// weight between them must agree, so they share one list, of which each uses its first channels.
class Steps {
 public:
  explicit Steps(const Graph& graph) : graph_(graph), owners_(graph.nodes.size()), steps_(graph.nodes.size()) {
    std::iota(owners_.begin(), owners_.end(), 0);
    for (int index = 0; const Node& node : graph.nodes) {
      if (node.input != nn::kNoLayer && !node.has_weights()) tie(index, node.input);
      if (node.residual != nn::kNoLayer) tie(index, node.residual);
      ++index;
    }
    for (int index = 0; const Node& node : graph.nodes) {
      Vector& shared = steps_[owners_[index++]];
      if (shared.size() < node.channels) shared = Vector::Constant(node.channels, 1e-12F);
    }
  }

  [[nodiscard]] Vector of(int node) const { return steps_[owners_[node]].head(graph_.nodes[node].channels); }

  /// Makes a node's steps at least these, and says whether any grew.
  bool raise(int node, const Vector& least) {
    const Vector before = of(node);
    steps_[owners_[node]].head(least.size()) = before.cwiseMax(least);
    return of(node) != before;
  }

 private:
  void tie(int a, int b) { std::ranges::replace(owners_, int{owners_[a]}, int{owners_[b]}); }

  const Graph& graph_;
  std::vector<int> owners_;
  std::vector<Vector> steps_;
};

void cover_peaks(const Graph& graph, Steps& steps) {
  for (unsigned card = 0; card < kTestCards; ++card) {
    const Evaluation evaluation = evaluate(graph, draw_test_card(graph.input_side, card));
    for (int node = 1; node < std::ssize(graph.nodes); ++node) {
      expect(evaluation.peaks[node].allFinite(), "its values overflow");
      steps.raise(node, evaluation.peaks[node] * kHeadroom / INT16_MAX);
    }
  }
  for (int node = 1; node < std::ssize(graph.nodes); ++node) {
    Vector sorted = steps.of(node);
    std::ranges::sort(sorted);
    steps.raise(node, Vector::Constant(sorted.size(), kQuietChannel * sorted[sorted.size() / 2]));
  }
}

/// A node's weights for inputs that are counted in steps.
Matrix weights_per_step(const Node& node, const Steps& steps) {
  const Vector inputs = steps.of(node.input);
  if (node.op == Operator::kDepthwise) return inputs.asDiagonal() * node.weights;
  return node.weights * Vector(inputs.replicate(1, node.kernel * node.kernel)).asDiagonal();
}

/// Coarsens outputs until all weights and biases fit. Through a residual that can coarsen an earlier layer's input, so
/// it may take a few passes.
void fit_weights(const Graph& graph, Steps& steps) {
  for (int pass = 0;; ++pass) {
    bool changed = false;
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
      const Node& node = graph.nodes[index];
      if (!node.has_weights()) continue;
      const float limit = node.op == Operator::kDepthwise ? nn::kDepthwiseWeightLimit : nn::kConvolutionWeightLimit;
      const Vector largest = weights_per_step(node, steps).cwiseAbs().rowwise().maxCoeff();
      changed |= steps.raise(index, (largest / limit).cwiseMax(node.biases.cwiseAbs() / INT16_MAX));
    }
    if (!changed) return;
    expect(pass < 16, "a residual branch amplifies too much for 16-bit arithmetic");
  }
}

void round_weights(const Node& node, const Matrix& weights, const Vector& output_steps, nn::Layer& layer) {
  const bool is_small = node.op == Operator::kDepthwise || weights.size() <= kSmallLayer;
  for (int channel = 0; channel < node.channels; ++channel) {
    const Vector row = weights.row(channel) / output_steps[channel];
    const float gain = std::max(row.cwiseAbs().maxCoeff(), 1e-12F) / (is_small ? INT16_MAX : INT8_MAX);
    for (const float weight : row) layer.levels.push_back(nn::to_level(weight / gain));
    layer.gains.push_back(gain);
    layer.biases.push_back(nn::to_level(node.biases[channel] / output_steps[channel]));
  }
}

}  // namespace

nn::Model quantize(const Graph& graph) {
  Steps steps(graph);
  steps.raise(0, Vector::Constant(3, 1 / (graph.normalization.range * nn::kPictureGain)));
  cover_peaks(graph, steps);
  fit_weights(graph, steps);

  nn::Model model;
  model.input_side = graph.input_side;
  for (int index = 0; const Node& node : graph.nodes) {
    nn::Layer& layer = model.layers.emplace_back();
    static_cast<nn::Geometry&>(layer) = node;
    if (node.op == Operator::kPicture)
      layer.biases.assign(3, nn::to_level(-graph.normalization.center * nn::kPictureGain));
    if (node.has_weights()) round_weights(node, weights_per_step(node, steps), steps.of(index), layer);
    layer.slopes.assign(node.slopes.begin(), node.slopes.end());
    ++index;
  }
  for (const auto& parts : graph.outputs) {
    auto& output = model.outputs.emplace_back();
    for (const int part : parts) {
      const Vector scales = steps.of(part);
      output.push_back({part, {scales.begin(), scales.end()}});
    }
  }
  return model;
}

}  // namespace familiar::convert
