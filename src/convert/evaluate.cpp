// Runs a graph in plain floats.
#include "convert/evaluate.h"

#include <algorithm>

namespace familiar::convert {
namespace {

using nn::Activation;
using nn::Operator;

/// For each output pixel, the input pixel under one tap of the kernel, or zeros in the border.
Matrix under_tap(const Node& node, const Matrix& input, int input_side, int tap) {
  Matrix gathered = Matrix::Zero(node.side * node.side, input.cols());
  for (int pixel = 0; pixel < gathered.rows(); ++pixel) {
    const int y = pixel / node.side * node.stride + tap / node.kernel - node.border_before;
    const int x = pixel % node.side * node.stride + tap % node.kernel - node.border_before;
    if (std::min(x, y) >= 0 && std::max(x, y) < input_side) gathered.row(pixel) = input.row(y * input_side + x);
  }
  return gathered;
}

Matrix slide(const Node& node, const Matrix& input, int input_side) {
  Matrix output = Matrix::Zero(node.side * node.side, node.channels);
  for (int tap = 0; tap < node.kernel * node.kernel; ++tap) {
    const Matrix values = under_tap(node, input, input_side, tap);
    if (node.op == Operator::kConvolution) {
      output.noalias() += values * node.weights.middleCols(tap * input.cols(), input.cols()).transpose();
    } else if (node.op == Operator::kDepthwise) {
      output += values * Vector(node.weights.col(tap)).asDiagonal();
    } else if (tap == 0) {
      output.leftCols(values.cols()) = values;
    } else {
      output = output.cwiseMax(values);
    }
  }
  if (node.has_weights()) output.rowwise() += node.biases;
  return output;
}

Matrix enlarge(const Node& node, const Matrix& input, int input_side) {
  const auto position = [&](int at) { return std::clamp<float>((at + 0.5F) / node.stride - 0.5F, 0, input_side - 1); };
  Matrix output = Matrix::Zero(node.side * node.side, node.channels);
  for (int pixel = 0; pixel < output.rows(); ++pixel) {
    const float y = position(pixel / node.side);
    const float x = position(pixel % node.side);
    for (int row = static_cast<int>(y); row <= std::ceil(y); ++row) {
      for (int column = static_cast<int>(x); column <= std::ceil(x); ++column) {
        output.row(pixel) +=
            (1 - std::abs(y - row)) * (1 - std::abs(x - column)) * input.row(row * input_side + column);
      }
    }
  }
  return output;
}

Matrix normalized(const Graph& graph, ByteView rgba) {
  Matrix pixels(graph.input_side * graph.input_side, 3);
  for (Index at = 0; at < pixels.size(); ++at) {
    pixels(at / 3, at % 3) = (rgba[at / 3 * 4 + at % 3] - graph.normalization.center) / graph.normalization.range;
  }
  return pixels;
}

Vector peaks_of(const Matrix& tensor) {
  Vector peaks = Vector::Zero(tensor.cols());
  for (const auto& pixel : tensor.rowwise()) peaks = peaks.cwiseMax(pixel.cwiseAbs());
  return peaks;
}

}  // namespace

Evaluation evaluate(const Graph& graph, ByteView rgba) {
  const Matrix pixels = normalized(graph, rgba);
  Evaluation result;
  for (const Node& node : graph.nodes) {
    const bool is_picture = node.op == Operator::kPicture;
    const Matrix& input = is_picture ? pixels : result.tensors[node.input];
    const int input_side = is_picture ? graph.input_side : graph.nodes[node.input].side;
    Matrix tensor = node.op == Operator::kResize ? enlarge(node, input, input_side) : slide(node, input, input_side);
    Vector peaks = peaks_of(tensor);

    if (node.residual != nn::kNoLayer)
      tensor.leftCols(graph.nodes[node.residual].channels) += result.tensors[node.residual];
    if (node.activation == Activation::kRelu) tensor = tensor.cwiseMax(0);
    if (node.activation == Activation::kPrelu)
      tensor = tensor.cwiseMax(0) + tensor.cwiseMin(0) * node.slopes.asDiagonal();
    result.peaks.emplace_back(peaks.cwiseMax(peaks_of(tensor)));
    result.tensors.push_back(std::move(tensor));
  }
  for (const auto& parts : graph.outputs) {
    std::vector<float> values;
    for (const int part : parts) {
      const Matrix& tensor = result.tensors[part];
      values.insert(values.end(), tensor.data(), tensor.data() + tensor.size());
    }
    result.outputs.emplace_back(Vector::Map(values.data(), std::ssize(values)));
  }
  return result;
}

}  // namespace familiar::convert
