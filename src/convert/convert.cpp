// Converts a TFLite file into a pack.
#include "convert/convert.h"

#include "convert/evaluate.h"
#include "convert/fuse.h"
#include "convert/import.h"
#include "convert/quantize.h"
#include "convert/test_card.h"
#include "convert/tflite_file.h"
#include "nn/pack.h"
#include "nn/program.h"

namespace familiar::convert {
namespace {

void keep_values(Graph& graph, const std::vector<int>& kept) {
  Node& node = graph.nodes[graph.outputs[0][0]];
  require(node.op == nn::Operator::kConvolution && node.side == 1 && node.slopes.size() == 0 &&
              std::ranges::min(kept) >= 0 && std::ranges::max(kept) < node.channels,
          "The kept values must be channels of a last convolution of one pixel.");
  node.weights = Matrix(node.weights(kept, Eigen::placeholders::all));
  node.biases = Vector(node.biases(kept));
  node.channels = static_cast<int>(kept.size());
}

float measure_fidelity(const Graph& graph, nn::Program& program) {
  float least = 1;
  for (const unsigned card : {1000, 1004, 1008, 1012}) {
    const Bytes rgba = draw_test_card(graph.input_side, card);
    std::ranges::copy(rgba, program.input().begin());
    program.run();
    const Vector exact = evaluate(graph, rgba).outputs[0];
    least =
        std::min(least, exact.normalized().dot(Vector::Map(program.outputs()[0].data(), exact.size()).normalized()));
  }
  return least;
}

}  // namespace

Conversion convert(ByteView tflite, const Options& options) {
  const auto [center, range] = options.normalization;
  require(center >= 0 && center <= 255, "center is ", center, "; it must be from 0 to 255.");
  require(range >= 1 && range <= 255, "range is ", range, "; it must be from 1 to 255.");

  Graph graph = import_tflite(tflite, options.normalization);
  expect(!graph.outputs.empty() && !graph.outputs[0].empty(), "it has no output");
  graph = fuse(std::move(graph));
  if (!options.kept_values.empty()) keep_values(graph, options.kept_values);
  nn::Model model = quantize(graph, options.tolerates_bytes);
  model.identity = options.identity;

  Bytes pack = nn::write_pack(model);
  // Reading it back applies the engine's limits now, and not first in a user's browser.
  nn::Program program(nn::read_pack(pack), nn::Products::kByteQuads);
  return {std::move(pack), graph.input_side, static_cast<int>(program.outputs()[0].size()),
          measure_fidelity(graph, program)};
}

}  // namespace familiar::convert
