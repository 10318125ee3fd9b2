// Rewrites a graph into one that computes the same in fewer passes over memory.
#include "convert/fuse.h"

#include <algorithm>
#include <utility>

namespace familiar::convert {
namespace {

using nn::Activation;
using nn::kNoLayer;
using nn::Operator;

// Each rewrite leaves its result in the later node's place, so that the nodes stay in an order that can run. The
// earlier node is then read by nothing, and is dropped at the end.

template <typename Visit>
void for_each_reference(Graph& graph, const Visit& visit) {
  for (Node& node : graph.nodes) {
    if (node.input != kNoLayer) visit(node.input);
    if (node.residual != kNoLayer) visit(node.residual);
  }
  for (auto& parts : graph.outputs) std::ranges::for_each(parts, visit);
}

int count_readers(Graph& graph, int index) {
  int count = 0;
  for_each_reference(graph, [&](int read) { count += read == index ? 1 : 0; });
  return count;
}

/// Takes a node out of the graph, leaving an empty one that reads nothing.
Node take(Graph& graph, int index) { return std::exchange(graph.nodes[index], {}); }

bool has_border(const Node& node) { return node.border_before + node.border_after > 0; }
bool is_bare(const Node& node) { return node.activation == Activation::kNone && node.residual == kNoLayer; }
bool is_padding(const Node& node) { return node.op == Operator::kCopy && is_bare(node); }

/// A residual may have fewer channels than its sum, so padding it with zero channels is needless.
void skip_channel_padding(Graph& graph, Node& node) {
  if (node.op != Operator::kCopy || node.residual == kNoLayer || has_border(node)) return;
  const auto pads_channels = [&](int index) {
    return is_padding(graph.nodes[index]) && !has_border(graph.nodes[index]) && count_readers(graph, index) == 1;
  };
  if (pads_channels(node.input)) std::swap(node.input, node.residual);
  if (pads_channels(node.residual)) node.residual = take(graph, node.residual).input;
}

/// Lets the node that feeds a copy do the copy's addition or activation.
void absorb_copy(Graph& graph, Node& copy) {
  if (copy.op != Operator::kCopy || is_padding(copy) || has_border(copy)) return;
  const auto can_absorb = [&](int index) {
    const Node& node = graph.nodes[index];
    return count_readers(graph, index) == 1 && node.op != Operator::kPicture && node.channels == copy.channels &&
           node.activation == Activation::kNone &&
           (copy.residual == kNoLayer || (is_bare(node) && node.op != Operator::kDepthwise));
  };
  // Of two candidates a convolution is the better, since it has the sum in registers.
  if (copy.residual != kNoLayer && can_absorb(copy.residual) &&
      (!can_absorb(copy.input) || graph.nodes[copy.input].op != Operator::kConvolution)) {
    std::swap(copy.input, copy.residual);
  }
  if (!can_absorb(copy.input)) return;
  Node node = take(graph, copy.input);
  if (copy.residual != kNoLayer) node.residual = copy.residual;
  node.activation = copy.activation;
  node.slopes = copy.slopes;
  copy = std::move(node);
}

/// The picture kernel and the depthwise kernel draw their own borders.
void absorb_border(Graph& graph, Node& node) {
  if (node.input == kNoLayer || count_readers(graph, node.input) != 1) return;
  const Node& input = graph.nodes[node.input];
  const bool pads_picture = is_padding(node) && input.op == Operator::kPicture && node.channels == input.channels;
  const bool is_padded =
      node.op == Operator::kDepthwise && is_padding(input) && input.channels == graph.nodes[input.input].channels;
  if (!pads_picture && !is_padded) return;
  const Node taken = take(graph, node.input);
  node.op = pads_picture ? Operator::kPicture : node.op;
  node.input = taken.input;
  node.border_before += taken.border_before;
  node.border_after += taken.border_after;
}

void multiply_out(Graph& graph, Node& node) {
  if (!node.is_pointwise() || count_readers(graph, node.input) != 1) return;
  const Node& input = graph.nodes[node.input];
  if (!input.is_pointwise() || !is_bare(input)) return;
  if (node.weights.rows() * input.weights.cols() >= node.weights.size() + input.weights.size()) return;
  const Node first = take(graph, node.input);
  node.biases += first.biases * node.weights.transpose();
  node.weights = node.weights * first.weights;
  node.input = first.input;
}

void drop_unread(Graph& graph) {
  for (int index = static_cast<int>(graph.nodes.size()) - 1; index >= 0; --index) {
    if (count_readers(graph, index) > 0) continue;
    graph.nodes.erase(graph.nodes.begin() + index);
    for_each_reference(graph, [&](int& read) { read -= read > index ? 1 : 0; });
  }
}

}  // namespace

Graph fuse(Graph graph) {
  for (const auto rewrite : {skip_channel_padding, absorb_copy, absorb_border, multiply_out}) {
    for (Node& node : graph.nodes) rewrite(graph, node);
  }
  drop_unread(graph);
  return graph;
}

}  // namespace familiar::convert
