// Builds the k-nearest-neighbor graph that SDA smooths along.
#pragma once

#include <span>
#include <vector>

#include "classify/products.h"

namespace familiar {

/// Joins two rows; `from < to`.
struct Edge {
  int from;
  int to;
  bool operator==(const Edge&) const = default;
};

/// The exact search for each row's nearest rows by Euclidean distance, a tile of pairs at a time, so that memory is
/// linear in the rows and a caller can pause.
class NeighborSearch {
 public:
  /// With `neighbors` rows or fewer, every pair is joined.
  NeighborSearch(Matrix samples, int neighbors);

  /// Compares one more tile, under a millisecond's work in 192 dimensions. False once none is left.
  bool advance();

  /// An edge, once, wherever either row is among the other's nearest. Complete when `advance` has returned false.
  [[nodiscard]] std::vector<Edge> edges() const;

 private:
  struct Neighbor {
    float distance;
    int row;
  };

  void offer(int row, Neighbor candidate);

  Matrix samples_;
  Vector squared_lengths_;
  int neighbors_;
  /// `neighbors_` for each row, the nearest first.
  std::vector<Neighbor> nearest_;
  /// For each row, the squared distance that a new neighbor has to beat.
  std::vector<float> reach_;
  int tile_row_ = 0;
  int tile_column_ = 0;
};

/// The whole search in one call.
std::vector<Edge> neighbor_graph(const MatrixView& samples, int neighbors);

/// X' L X, where L is the graph's Laplacian: the sum over the edges of (x_from - x_to)' (x_from - x_to).
DoubleMatrix graph_scatter(const MatrixView& samples, std::span<const Edge> edges);

}  // namespace familiar
