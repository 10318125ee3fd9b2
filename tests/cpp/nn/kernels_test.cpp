// Tests each fixed-point kernel against the plain float evaluation of the same graph.
#include <gmock/gmock.h>

#include "convert/evaluate.h"
#include "convert/quantize.h"
#include "convert/test_card.h"
#include "nn/pack.h"
#include "nn/program.h"
#include "support/graphs.h"

namespace familiar::nn {
namespace {

using enum Operator;
using enum Activation;

// Errors relative to the output's size. A wrong tap, border or channel gives tens of percent.
constexpr float kWordsError = 0.01;
constexpr float kBytesError = 0.04;

std::vector<float> run_on(const Model& model, const Bytes& rgba, Products products) {
  Program program(read_pack(write_pack(model)), products);
  // The first run leaves the arena dirty, as it is in use.
  std::ranges::fill(program.input(), 255);
  program.run();
  std::ranges::copy(rgba, program.input().begin());
  program.run();
  return program.outputs().front();
}

float relative_error(const convert::Graph& graph, Products products = Products::kWords) {
  const Bytes rgba = convert::draw_test_card(graph.input_side, 99);
  const std::vector<float> output = run_on(convert::quantize(graph, true), rgba, products);
  const Vector exact = convert::evaluate(graph, rgba).outputs.front();
  EXPECT_EQ(output.size(), exact.size());
  return (Vector::Map(output.data(), exact.size()) - exact).norm() / exact.norm();
}

GraphBuilder with_features(int side, int channels) {
  GraphBuilder builder(side + 2, side * 1000 + channels);
  builder.add({.op = kConvolution, .activation = kPrelu, .kernel = 3, .channels = channels});
  return builder;
}

TEST(Kernels, ConvolveThePictureWithAnyKernelStrideAndBorder) {
  for (const int kernel : {1, 2, 3, 5}) {
    for (const int stride : {1, 2, 3}) {
      GraphBuilder builder(9 + stride, kernel, kernel / 2);
      builder.add({.op = kConvolution, .activation = kRelu, .kernel = kernel, .stride = stride, .channels = 11});
      EXPECT_LT(relative_error(builder.graph), kWordsError) << kernel << " by " << stride;
    }
  }
}

TEST(Kernels, ConvolveChannelsThatDoNotFillABlock) {
  for (const int channels : {1, 7, 8, 13, 24}) {
    for (const int kernel : {1, 3}) {
      GraphBuilder builder = with_features(5, channels);
      builder.add({.border_before = 1, .border_after = 1});
      builder.add({.op = kConvolution, .kernel = kernel, .channels = 25 - channels});
      EXPECT_LT(relative_error(builder.graph), kWordsError) << channels << " channels, kernel " << kernel;
    }
  }
}

TEST(Kernels, ConvolveWithWeightsTooLargeForTheFinePoint) {
  // Two nearly equal channels, subtracted, make an output far smaller than the products.
  GraphBuilder builder = with_features(6, 2);
  convert::Node& twins = builder.graph.nodes.back();
  twins.activation = kNone;
  twins.slopes = {};
  twins.weights.row(1) = twins.weights.row(0) * 1.01F;
  twins.biases.setZero();
  builder.add({.op = kConvolution, .channels = 1});
  builder.graph.nodes.back().weights << 100, -100;
  EXPECT_LT(relative_error(builder.graph), 10 * kWordsError);
}

TEST(Kernels, AddAResidualOfAsManyOrFewerChannels) {
  for (const int channels : {12, 16, 29}) {
    GraphBuilder builder = with_features(7, 12);
    builder.add({.op = kDepthwise, .kernel = 3, .border_before = 1, .border_after = 1});
    builder.add({.op = kConvolution, .activation = kPrelu, .residual = 1, .channels = channels});
    EXPECT_LT(relative_error(builder.graph), kWordsError) << channels;
  }
}

TEST(Kernels, ConvolveDepthwiseOnTheFastAndTheGeneralPaths) {
  struct Window {
    int side, kernel, stride, before, after;
  };
  for (const Window window : {Window{6, 3, 1, 1, 1},
                              {2, 3, 1, 1, 1},
                              {1, 3, 1, 1, 1},
                              {8, 3, 2, 0, 1},
                              {4, 3, 2, 0, 1},
                              {2, 3, 2, 0, 1},
                              {7, 3, 2, 1, 1},
                              {8, 3, 2, 1, 1},
                              {6, 3, 1, 0, 2},
                              {6, 5, 1, 2, 2},
                              {7, 7, 1, 0, 0}}) {
    for (const Activation activation : {kNone, kRelu, kPrelu}) {
      GraphBuilder builder = with_features(window.side, 20);
      builder.add({.op = kDepthwise,
                   .activation = activation,
                   .kernel = window.kernel,
                   .stride = window.stride,
                   .border_before = window.before,
                   .border_after = window.after});
      EXPECT_LT(relative_error(builder.graph), kWordsError)
          << window.side << ", " << window.kernel << " by " << window.stride;
    }
  }
}

TEST(Kernels, PoolAndResize) {
  for (const int factor : {2, 3}) {
    GraphBuilder builder = with_features(12, 10);
    builder.add({.op = kMaxPool, .kernel = factor, .stride = factor});
    EXPECT_LT(relative_error(builder.graph), kWordsError) << factor;
    builder.add({.op = kResize, .activation = kRelu, .residual = 1, .stride = factor});
    EXPECT_LT(relative_error(builder.graph), kWordsError) << factor;
  }
}

TEST(Kernels, MultiplyInBytesOverWholeAndPartChunks) {
  for (const int depth : {64, 128, 144, 272}) {
    GraphBuilder builder = with_features(9, depth);
    builder.add({.op = kConvolution, .activation = kPrelu, .channels = 37});
    const float error = relative_error(builder.graph, Products::kBytePairs);
    EXPECT_LT(error, kBytesError) << depth;
    EXPECT_GT(error, relative_error(builder.graph, Products::kWords)) << "The byte kernel did not run";
    EXPECT_EQ(error, relative_error(builder.graph, Products::kByteQuads));
  }
}

TEST(Kernels, SumBytesInSixteenBitsWithoutOverflowInTheWorstCase) {
  // The bound is tight when the input and the weights are parallel: here all 256 channels and all weights are equal.
  for (const float sign : {1.0F, -1.0F}) {
    GraphBuilder builder = with_features(8, 256);
    builder.graph.nodes.back().weights.setZero();
    builder.graph.nodes.back().biases.setOnes();
    builder.graph.nodes.back().slopes.setOnes();
    builder.add({.op = kConvolution, .channels = 32});
    builder.graph.nodes.back().weights.setConstant(sign);
    EXPECT_LT(relative_error(builder.graph, Products::kBytePairs), kBytesError);
  }
}

}  // namespace
}  // namespace familiar::nn
