// Chooses what one step of each 16-bit activation is worth.
#include "convert/steps.h"

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "convert/tflite_file.h"
#include "nn/model.h"

namespace familiar::convert {
namespace {

using nn::Operator;
using Array = Eigen::Array<float, 1, Eigen::Dynamic>;

struct Tuning {
  /// How far past its peak on the test cards any value may go.
  float headroom;
  /// The share of channels whose steps are balanced. The others have peaks that force a coarser step.
  float balanced_share;
};

/// In 16-bit products, fine steps matter most. Real faces reach about twice the detectors' peaks on the cards.
constexpr Tuning kForWords{.headroom = 4, .balanced_share = 0.25};
/// In 8-bit products, balance matters most and the low bits not at all. Real faces reach three times the embedder's
/// peaks.
constexpr Tuning kForBytes{.headroom = 6, .balanced_share = 0.9};

constexpr float kTiny = 1e-12F;

/// Tensors that are copied or added to one another with no weight between must agree on their steps. Such a group has
/// one list of channels, of which each tensor uses the first.
struct Group {
  Array peak;
  Array mean_square;
  Array squared_influence;
  Array steps;
};

/// For each node, the index of a node that stands for its group.
std::vector<int> find_groups(const Graph& graph) {
  std::vector<int> leaders(graph.nodes.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto tie = [&](int a, int b) { std::ranges::replace(leaders, int{leaders[a]}, int{leaders[b]}); };
  for (int index = 0; const Node& node : graph.nodes) {
    if (node.input != nn::kNoLayer && !node.has_weights()) tie(index, node.input);
    if (node.residual != nn::kNoLayer) tie(index, node.residual);
    ++index;
  }
  return leaders;
}

/// For each node and channel, the square of how much noise there moves the outputs, relative to their size. It follows
/// from the weights alone, taking channels as independent and half of all values as negative.
std::vector<Array> squared_influences(const Graph& graph, const std::vector<Extent>& extents) {
  std::vector<Array> influences;
  influences.reserve(graph.nodes.size());
  for (const Node& node : graph.nodes) influences.emplace_back(Array::Zero(node.channels));
  for (const auto& parts : graph.outputs) {
    for (const int part : parts) influences[part] += 1 / (extents[part].mean_square.sum() + kTiny);
  }
  const auto pass_back = [&](int node, const Array& influence) {
    influences[node] += influence.head(graph.nodes[node].channels);
  };
  for (int index = static_cast<int>(graph.nodes.size()) - 1; index > 0; --index) {
    const Node& node = graph.nodes[index];
    Array influence = influences[index];
    if (node.activation == nn::Activation::kRelu) influence /= 2;
    if (node.activation == nn::Activation::kPrelu) influence *= (1 + node.slopes.array().square()) / 2;
    if (node.residual != nn::kNoLayer) pass_back(node.residual, influence);
    if (node.op == Operator::kDepthwise) influence *= node.weights.rowwise().squaredNorm().transpose().array();
    if (node.op == Operator::kConvolution) {
      const Vector columns = influence.matrix() * node.weights.cwiseAbs2();
      const int taps = node.kernel * node.kernel;
      influence = Matrix::Map(columns.data(), taps, columns.size() / taps).colwise().sum();
    }
    pass_back(node.input, influence);
  }
  return influences;
}

/// A step that is coarse in one channel rounds its activations more, and one that is fine leaves its 8-bit weights
/// fewer levels than their neighbors. The two errors balance at steps in proportion to sqrt(size / influence).
Array balanced_steps(const Group& group, Tuning tuning) {
  const Array influence = (group.squared_influence / (group.squared_influence.mean() + FLT_MIN) + 1e-6F).sqrt();
  const Array size = group.mean_square.sqrt() + kTiny;
  // A channel that the cards barely excite may answer to real faces, so each counts as having at least average effect.
  const Array shape = (size.max((size * influence).mean() / influence) / influence).sqrt();
  Array excess = group.peak / shape;
  std::ranges::sort(excess);
  const float level = excess[static_cast<Index>(excess.size() * tuning.balanced_share)];
  return (shape * level).max(group.peak).max(kTiny) * tuning.headroom / INT16_MAX;
}

class Chooser {
 public:
  Chooser(const Graph& graph, const std::vector<Extent>& extents, Tuning tuning)
      : graph_(graph), leaders_(find_groups(graph)), groups_(graph.nodes.size()) {
    for (int index = 0; const Node& node : graph.nodes) {
      const Array zero = Array::Zero(node.channels);
      if (Group& group = group_of(index++); group.peak.size() < node.channels) group = {zero, zero, zero, zero};
    }
    const std::vector<Array> influences = squared_influences(graph, extents);
    for (int index = 0; const Node& node : graph.nodes) {
      auto peak = group_of(index).peak.head(node.channels);
      peak = peak.max(extents[index].peak.array());
      group_of(index).mean_square.head(node.channels) += extents[index].mean_square.array();
      group_of(index).squared_influence.head(node.channels) += influences[index];
      ++index;
    }
    for (Group& group : groups_) {
      if (group.peak.size() > 0) group.steps = balanced_steps(group, tuning);
    }
    group_of(0).steps.setConstant(1 / (graph.normalization.range * nn::kPictureGain));
  }

  /// Coarsens each node's steps until its weights and biases fit, and says whether any changed.
  bool fit_weights() {
    bool changed = false;
    for (int index = 0; index < std::ssize(graph_.nodes); ++index) {
      const Node& node = graph_.nodes[index];
      if (!node.has_weights()) continue;
      const float limit = node.op == Operator::kDepthwise ? nn::kDepthwiseWeightLimit : nn::kConvolutionWeightLimit;
      const Array largest = weights_per_step(node, steps_of(node.input)).cwiseAbs().rowwise().maxCoeff().transpose();
      const Array least = (largest / limit).max(node.biases.array().abs() / INT16_MAX);
      auto steps = group_of(index).steps.head(node.channels);
      changed = changed || (least > steps).any();
      steps = steps.max(least);
    }
    return changed;
  }

  Vector steps_of(int node) { return group_of(node).steps.head(graph_.nodes[node].channels); }

 private:
  Group& group_of(int node) { return groups_[leaders_[node]]; }

  const Graph& graph_;
  std::vector<int> leaders_;
  std::vector<Group> groups_;
};

}  // namespace

std::vector<Vector> choose_steps(const Graph& graph, const std::vector<Extent>& extents, bool for_bytes) {
  Chooser chooser(graph, extents, for_bytes ? kForBytes : kForWords);
  // Through a residual, coarsening a node coarsens an earlier one's input, so this may take a few passes.
  for (int pass = 0; chooser.fit_weights(); ++pass) {
    expect(pass < 16, "a residual branch amplifies too much for 16-bit arithmetic");
  }
  std::vector<Vector> steps(graph.nodes.size());
  for (int node = 0; node < std::ssize(steps); ++node) steps[node] = chooser.steps_of(node);
  return steps;
}

Matrix weights_per_step(const Node& node, const Vector& input_steps) {
  if (node.op == Operator::kDepthwise) return input_steps.asDiagonal() * node.weights;
  return node.weights * Vector(input_steps.replicate(1, node.kernel * node.kernel)).asDiagonal();
}

}  // namespace familiar::convert
