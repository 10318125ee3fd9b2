// Measures how large a network's values get.
#include "convert/survey.h"

#include "convert/evaluate.h"
#include "convert/test_card.h"
#include "convert/tflite_file.h"

namespace familiar::convert {

std::vector<Extent> survey(const Graph& graph) {
  constexpr unsigned kCards = 16;
  std::vector<Extent> extents;
  for (const Node& node : graph.nodes) {
    const Vector zero = Vector::Zero(node.channels);
    extents.push_back({zero, zero, zero});
  }
  for (unsigned card = 0; card < kCards; ++card) {
    const Evaluation evaluation = evaluate(graph, draw_test_card(graph.input_side, card));
    for (std::size_t node = 0; node < extents.size(); ++node) {
      Extent& extent = extents[node];
      const Matrix& tensor = evaluation.tensors[node];
      extent.peak = extent.peak.cwiseMax(evaluation.peaks[node]);
      extent.mean += tensor.colwise().mean() / kCards;
      extent.mean_square += tensor.cwiseAbs2().colwise().mean() / kCards;
      expect(extent.mean_square.allFinite(), "its values overflow");
    }
  }
  return extents;
}

}  // namespace familiar::convert
