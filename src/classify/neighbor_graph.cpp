// Builds the k-nearest-neighbor graph.
#include "classify/neighbor_graph.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.h"

namespace familiar {
namespace {

// A tile of distances stays in the second-level cache.
constexpr int kTile = 256;
constexpr float kFar = std::numeric_limits<float>::infinity();

}  // namespace

NeighborSearch::NeighborSearch(Matrix samples, int neighbors)
    : samples_(std::move(samples)), neighbors_(std::min<Index>(neighbors, samples_.rows() - 1)) {
  require(neighbors >= 1, "neighbors is ", neighbors, ". It must be at least 1.");
  if (neighbors_ < 1) return;
  // Distances come from dot products, which lose them to rounding in data that lies far from the origin.
  const Vector origin = samples_.row(0);
  samples_.rowwise() -= origin;
  squared_lengths_ = samples_.rowwise().squaredNorm();
  nearest_.assign(samples_.rows() * neighbors_, {.distance = kFar, .row = -1});
  reach_.assign(samples_.rows(), kFar);
}

bool NeighborSearch::advance() {
  const int count = static_cast<int>(reach_.size());
  if (tile_row_ >= count) return false;
  const Matrix dots = dot_products(samples_.middleRows(tile_row_, std::min(kTile, count - tile_row_)),
                                   samples_.middleRows(tile_column_, std::min(kTile, count - tile_column_)));
  for (int i = tile_row_; i < tile_row_ + dots.rows(); ++i) {
    const int end = std::min<int>(i, tile_column_ + dots.cols());
    for (int j = tile_column_; j < end; ++j) {
      const float distance = squared_lengths_[i] + squared_lengths_[j] - 2 * dots(i - tile_row_, j - tile_column_);
      if (distance < reach_[i]) offer(i, {.distance = distance, .row = j});
      if (distance < reach_[j]) offer(j, {.distance = distance, .row = i});
    }
  }
  tile_column_ += kTile;
  if (tile_column_ > tile_row_) {
    tile_row_ += kTile;
    tile_column_ = 0;
  }
  return tile_row_ < count;
}

void NeighborSearch::offer(int row, Neighbor candidate) {
  const std::span list = std::span(nearest_).subspan(row * neighbors_, neighbors_);
  int place = neighbors_ - 1;
  for (; place > 0 && candidate.distance < list[place - 1].distance; --place) list[place] = list[place - 1];
  list[place] = candidate;
  reach_[row] = list.back().distance;
}

std::vector<Edge> NeighborSearch::edges() const {
  const auto list_of = [this](int row) { return std::span(nearest_).subspan(row * neighbors_, neighbors_); };
  std::vector<Edge> edges;
  for (int row = 0; row < std::ssize(reach_); ++row) {
    for (const Neighbor& neighbor : list_of(row)) {
      if (neighbor.row < 0) continue;
      const bool listed = neighbor.row < row && std::ranges::count(list_of(neighbor.row), row, &Neighbor::row) > 0;
      if (!listed) edges.push_back({.from = std::min(row, neighbor.row), .to = std::max(row, neighbor.row)});
    }
  }
  return edges;
}

std::vector<Edge> neighbor_graph(const MatrixView& samples, int neighbors) {
  NeighborSearch search(samples, neighbors);
  while (search.advance()) {
  }
  return search.edges();
}

DoubleMatrix graph_scatter(const MatrixView& samples, std::span<const Edge> edges) {
  const DoubleMatrix rows = to_double(samples);
  DoubleMatrix pulls = DoubleMatrix::Zero(rows.rows(), rows.cols());  // L X
  for (const auto [from, to] : edges) {
    const DoubleVector difference = rows.row(from) - rows.row(to);
    pulls.row(from) += difference;
    pulls.row(to) -= difference;
  }
  DoubleMatrix result = DoubleMatrix::Zero(rows.cols(), rows.cols());
  for (Index first = 0; first < rows.rows(); first += kTile) {
    const Index count = std::min<Index>(kTile, rows.rows() - first);
    result += times(transposed(rows.middleRows(first, count)), pulls.middleRows(first, count));
  }
  return result;
}

}  // namespace familiar
