// Tests that fusing shortens a graph and keeps its result.
#include "convert/fuse.h"

#include <gmock/gmock.h>

#include "convert/evaluate.h"
#include "convert/test_card.h"
#include "support/graphs.h"

namespace familiar::convert {
namespace {

using enum nn::Operator;
using enum nn::Activation;
using testing::ElementsAre;

/// The operators that are left.
std::vector<nn::Operator> fuse_and_compare(const Graph& graph) {
  const Graph fused = fuse(graph);
  const Bytes rgba = draw_test_card(graph.input_side, 5);
  EXPECT_TRUE(evaluate(fused, rgba).outputs[0].isApprox(evaluate(graph, rgba).outputs[0], 1e-5F));
  std::vector<nn::Operator> operators(fused.nodes.size());
  std::ranges::transform(fused.nodes, operators.begin(), &Node::op);
  return operators;
}

TEST(Fuse, LeavesNoCopyInABlazeBlock) {
  GraphBuilder builder(8, 1);
  builder.add({.border_after = 2});
  builder.add({.op = kConvolution, .kernel = 3, .channels = 4});
  const int features = builder.add({.activation = kRelu});
  builder.add({.border_after = 1});
  builder.add({.op = kDepthwise, .kernel = 3, .stride = 2});
  const int branch = builder.add({.op = kConvolution, .channels = 6});
  builder.add({.op = kMaxPool, .input = features, .kernel = 2, .stride = 2});
  builder.add({.channels = 6});
  builder.add({.residual = branch});
  builder.add({.activation = kPrelu});
  EXPECT_THAT(fuse_and_compare(builder.graph), ElementsAre(kPicture, kConvolution, kDepthwise, kMaxPool, kConvolution));
}

TEST(Fuse, KeepsACopyWhoseInputHasAnotherReader) {
  GraphBuilder builder(4, 2);
  const int shared = builder.add({.op = kConvolution, .channels = 4});
  builder.add({.activation = kRelu});
  builder.add({.residual = shared});
  EXPECT_THAT(fuse_and_compare(builder.graph), ElementsAre(kPicture, kConvolution, kCopy, kCopy));
}

TEST(Fuse, MultipliesOutLinearConvolutionsUnlessTheyAreABottleneck) {
  for (const auto& [middle, nodes] : {std::pair{16, 3}, {2, 4}}) {
    GraphBuilder builder(4, 3);
    builder.add({.op = kConvolution, .activation = kRelu, .channels = 16});
    builder.add({.op = kConvolution, .channels = middle});
    builder.add({.op = kConvolution, .channels = 16});
    EXPECT_EQ(fuse_and_compare(builder.graph).size(), nodes);
  }
}

}  // namespace
}  // namespace familiar::convert
