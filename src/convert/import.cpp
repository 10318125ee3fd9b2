// Translates a TFLite file's operations into the engine's operators.
#include "convert/import.h"

#include <algorithm>
#include <map>
#include <utility>

#include "convert/tflite_file.h"

namespace familiar::convert {
namespace {

using nn::Geometry;
using nn::Operator;
using tflite::Operation;

/// A node's tensor, bent at zero: each channel is multiplied by `above` where it is positive and `below` elsewhere.
/// Files spell PReLU in many ways, such as `relu(x) + m * (x - |x|)`. Every step of those keeps this form.
struct Bent {
  int node = nn::kNoLayer;
  Vector above;
  Vector below;

  [[nodiscard]] Bent prelu(const Vector& slopes) const {
    return {node, above.cwiseMax(0) + slopes.cwiseProduct(above.cwiseMin(0)),
            below.cwiseMin(0) + slopes.cwiseProduct(below.cwiseMax(0))};
  }
  [[nodiscard]] Bent prelu(float slope) const { return prelu(Vector::Constant(above.size(), slope)); }
  [[nodiscard]] Bent times(const Vector& factors) const {
    return {node, above.cwiseProduct(factors), below.cwiseProduct(factors)};
  }
};

template <typename Options>
const Options& options_of(const Operation& operation) {
  const auto* options = operation.options_as<Options>();
  expect(options != nullptr, "an operation lacks its options");
  return *options;
}

template <typename Options>
tflite::Fused fused_of(const Operation& operation) {
  const auto* options = operation.options_as<Options>();
  return options ? options->fused() : tflite::Fused::None;
}

int input_of(const Operation& operation, unsigned index) {
  expect(index < operation.inputs()->size(), "an operation lacks an input");
  return operation.inputs()->Get(index);
}

class Importer {
 public:
  Importer(ByteView bytes, Normalization normalization) : file_(bytes) {
    const tflite::Subgraph& subgraph = file_.subgraph();
    expect(subgraph.inputs()->size() == 1, "it has ", subgraph.inputs()->size(), " inputs, not one");
    const std::vector<int> shape = file_.shape(subgraph.inputs()->Get(0));
    expect(shape.size() == 4 && shape[1] == shape[2] && shape[1] > 0 && shape[1] <= kLargest && shape[3] == 3,
           "its input is not a square, channel-last RGB picture");
    graph_.input_side = shape[1];
    graph_.normalization = normalization;
    bent_[subgraph.inputs()->Get(0)] = add({.op = Operator::kPicture, .channels = 3});

    for (const Operation* operation : *subgraph.operations()) translate(*operation);
    for (const int output : *subgraph.outputs()) graph_.outputs.push_back(parts_of(output));
  }

  Graph take() { return std::move(graph_); }

 private:
  /// A bound on sizes in the file, so that no product of them overflows. The pack's own limits are lower.
  static constexpr int kLargest = 4096;

  void translate(const Operation& operation) {
    expect(operation.outputs()->size() == 1, "an operation has several outputs");
    const int output = operation.outputs()->Get(0);
    const int input = input_of(operation, 0);
    switch (file_.builtin(operation)) {
      case Builtin::kDequantize:
        dequantized_[output] = input;
        break;
      case Builtin::kReshape:
        flattened_[output] = parts_of(input);
        break;
      case Builtin::kConcatenation:
        flattened_[output] = concatenate(operation);
        break;
      case Builtin::kConvolution:
        bent_[output] = convolve(operation);
        break;
      case Builtin::kDepthwise:
        bent_[output] = convolve_depthwise(operation);
        break;
      case Builtin::kMaxPool:
        bent_[output] = pool(operation);
        break;
      case Builtin::kResizeBilinear:
        bent_[output] = resize(operation, file_.shape(output));
        break;
      case Builtin::kPad:
        bent_[output] = pad(operation);
        break;
      case Builtin::kRelu:
        bent_[output] = bent_of(input).prelu(0);
        break;
      case Builtin::kAbs:
        bent_[output] = bent_of(input).prelu(-1);
        break;
      case Builtin::kPrelu:
        bent_[output] = bent_of(input).prelu(per_channel(input_of(operation, 1), bent_of(input)));
        break;
      case Builtin::kMultiply:
        bent_[output] = activate(multiply(operation), fused_of<tflite::MultiplyOptions>(operation));
        break;
      case Builtin::kAdd:
        bent_[output] = activate(sum(operation, 1), fused_of<tflite::AddOptions>(operation));
        break;
      case Builtin::kSubtract:
        bent_[output] = activate(sum(operation, -1), fused_of<tflite::SubtractOptions>(operation));
        break;
    }
  }

  Bent add(const Geometry& geometry) {
    const int node = graph_.add(geometry);
    const int side = graph_.nodes[node].side;
    expect(side > 0 && side <= kLargest && geometry.channels > 0 && geometry.channels <= kLargest,
           "a tensor is empty or huge");
    return {node, Vector::Ones(geometry.channels), Vector::Ones(geometry.channels)};
  }

  [[nodiscard]] const Bent& bent_of(int tensor) const {
    const auto found = bent_.find(tensor);
    expect(found != bent_.end(), "tensor ", tensor, " is a constant or is reshaped, where an image is needed");
    return found->second;
  }

  /// The node that computes a tensor, made now if the tensor is still bent.
  int node_of(int tensor) {
    const Bent bent = bent_of(tensor);
    expect(bent.above.isOnes(0), "it scales a tensor other than by a convolution or PReLU");
    if (bent.below.isOnes(0)) return bent.node;
    const bool is_relu = bent.below.isZero(0);
    bent_[tensor] = add({.activation = is_relu ? nn::Activation::kRelu : nn::Activation::kPrelu,
                         .input = bent.node,
                         .channels = graph_.nodes[bent.node].channels});
    if (!is_relu) graph_.nodes.back().slopes = bent.below;
    return bent_[tensor].node;
  }

  std::vector<int> parts_of(int tensor) {
    return flattened_.contains(tensor) ? flattened_[tensor] : std::vector{node_of(tensor)};
  }

  [[nodiscard]] Vector constant(int tensor) const {
    const auto source = dequantized_.find(tensor);
    return file_.constant(source == dequantized_.end() ? tensor : source->second);
  }

  [[nodiscard]] Vector per_channel(int tensor, const Bent& operand) const {
    Vector values = constant(tensor);
    if (values.size() == 1) return Vector::Constant(operand.above.size(), values[0]);
    expect(values.size() == operand.above.size(), "it multiplies by something other than a constant for each channel");
    return values;
  }

  static Bent activate(const Bent& bent, tflite::Fused fused) {
    expect(fused == tflite::Fused::None || fused == tflite::Fused::Relu,
           "it has a fused activation that the engine lacks, such as RELU6");
    return fused == tflite::Fused::Relu ? bent.prelu(0) : bent;
  }

  /// The geometry of a sliding window, with TFLite's padding, which puts the odd pixel on the far side.
  template <typename Options>
  [[nodiscard]] Geometry window(Operator op, int input, int height, int width, const Options& options) const {
    const int stride = options.stride_x();
    expect(width == height && stride == options.stride_y(), "a kernel or a stride is not square");
    expect(std::min(width, stride) > 0 && std::max(width, stride) <= kLargest, "a kernel or a stride is empty or huge");
    if constexpr (requires { options.dilation_x(); }) {
      expect(options.dilation_x() == 1 && options.dilation_y() == 1, "it has dilated convolutions");
    }
    const int side = graph_.nodes[input].side;
    const int border =
        options.padding() == tflite::Padding::Valid ? 0 : std::max((side - 1) / stride * stride + width - side, 0);
    return {.op = op,
            .input = input,
            .kernel = width,
            .stride = stride,
            .border_before = border / 2,
            .border_after = border - border / 2,
            .channels = graph_.nodes[input].channels};
  }

  [[nodiscard]] std::vector<int> kernel_shape(const Operation& operation) const {
    std::vector<int> shape = file_.shape(input_of(operation, 1));
    expect(shape.size() == 4, "a convolution's weights do not have four dimensions");
    return shape;
  }

  Bent add_weighted(const Geometry& geometry, const Operation& operation) {
    const Bent result = add(geometry);
    Node& node = graph_.nodes.back();
    const Vector weights = constant(input_of(operation, 1));
    const std::int64_t fan_in = std::int64_t{node.kernel} * node.kernel *
                                (node.op == Operator::kDepthwise ? 1 : graph_.nodes[node.input].channels);
    expect(weights.size() == fan_in * node.channels, "a convolution is grouped, or its weights do not match its input");
    const bool has_bias = operation.inputs()->size() > 2 && input_of(operation, 2) >= 0;
    node.biases = has_bias ? per_channel(input_of(operation, 2), result) : Vector::Zero(node.channels);
    if (node.op == Operator::kDepthwise) {
      node.weights = Matrix::Map(weights.data(), static_cast<Index>(fan_in), node.channels).transpose();
    } else {
      node.weights = Matrix::Map(weights.data(), node.channels, static_cast<Index>(fan_in));
    }
    return result;
  }

  Bent convolve(const Operation& operation) {
    const auto& options = options_of<tflite::ConvolutionOptions>(operation);
    const std::vector<int> shape = kernel_shape(operation);
    Geometry geometry = window(Operator::kConvolution, node_of(input_of(operation, 0)), shape[1], shape[2], options);
    if (geometry.border_after > 0) {
      geometry.input = add({.input = geometry.input,
                            .border_before = std::exchange(geometry.border_before, 0),
                            .border_after = std::exchange(geometry.border_after, 0),
                            .channels = geometry.channels})
                           .node;
    }
    geometry.channels = shape[0];
    return activate(add_weighted(geometry, operation), options.fused());
  }

  Bent convolve_depthwise(const Operation& operation) {
    const auto& options = options_of<tflite::DepthwiseOptions>(operation);
    const std::vector<int> shape = kernel_shape(operation);
    const Geometry geometry =
        window(Operator::kDepthwise, node_of(input_of(operation, 0)), shape[1], shape[2], options);
    return activate(add_weighted(geometry, operation), options.fused());
  }

  Bent pool(const Operation& operation) {
    const auto& options = options_of<tflite::PoolOptions>(operation);
    const Geometry geometry =
        window(Operator::kMaxPool, node_of(input_of(operation, 0)), options.height(), options.width(), options);
    expect(geometry.border_after == 0, "a max pool reaches past its input");
    return activate(add(geometry), options.fused());
  }

  Bent resize(const Operation& operation, const std::vector<int>& shape) {
    const int input = node_of(input_of(operation, 0));
    const Geometry source = graph_.nodes[input];
    expect(options_of<tflite::ResizeOptions>(operation).half_pixel_centers() && shape.size() == 4 &&
               shape[1] == shape[2] && shape[1] % source.side == 0,
           "a resize does not enlarge by a whole factor with half-pixel centers");
    return add(
        {.op = Operator::kResize, .input = input, .stride = shape[1] / source.side, .channels = source.channels});
  }

  Bent pad(const Operation& operation) {
    const int input = node_of(input_of(operation, 0));
    // Before and after, for the batch, the rows, the columns and the channels.
    const Vector sizes = constant(input_of(operation, 1));
    expect(sizes.size() == 8 && sizes.minCoeff() >= 0 && sizes.maxCoeff() <= kLargest && sizes.head(2).isZero() &&
               sizes.segment(2, 2) == sizes.segment(4, 2) && sizes[6] == 0,
           "a pad is not a square border or channels added at the end");
    return add({.input = input,
                .border_before = static_cast<int>(sizes[2]),
                .border_after = static_cast<int>(sizes[3]),
                .channels = graph_.nodes[input].channels + static_cast<int>(sizes[7])});
  }

  [[nodiscard]] Bent multiply(const Operation& operation) const {
    const unsigned image = bent_.contains(input_of(operation, 0)) ? 0 : 1;
    const Bent& operand = bent_of(input_of(operation, image));
    return operand.times(per_channel(input_of(operation, 1 - image), operand));
  }

  Bent sum(const Operation& operation, float sign) {
    const Bent& a = bent_of(input_of(operation, 0));
    const Bent& b = bent_of(input_of(operation, 1));
    if (a.node == b.node) return {a.node, a.above + sign * b.above, a.below + sign * b.below};
    const int input = node_of(input_of(operation, 0));
    const int residual = node_of(input_of(operation, 1));
    const Geometry first = graph_.nodes[input];
    expect(sign > 0 && first.side == graph_.nodes[residual].side && first.channels == graph_.nodes[residual].channels,
           "it subtracts two branches, or adds two of different shapes");
    return add({.input = input, .residual = residual, .channels = first.channels});
  }

  std::vector<int> concatenate(const Operation& operation) {
    const auto& options = options_of<tflite::ConcatenationOptions>(operation);
    expect(options.axis() == 1 && options.fused() == tflite::Fused::None,
           "it concatenates other than outputs end to end");
    std::vector<int> parts;
    for (const int input : *operation.inputs()) std::ranges::copy(parts_of(input), std::back_inserter(parts));
    return parts;
  }

  TfliteFile file_;
  Graph graph_;
  // What each of the file's tensors has become.
  std::map<int, Bent> bent_;
  std::map<int, std::vector<int>> flattened_;
  std::map<int, int> dequantized_;
};

}  // namespace

Graph import_tflite(ByteView bytes, Normalization normalization) { return Importer(bytes, normalization).take(); }

}  // namespace familiar::convert
