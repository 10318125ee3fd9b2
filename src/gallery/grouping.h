// Groups unlabelled faces into people.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "classify/neighbor_graph.h"
#include "gallery/matcher.h"
#include "gallery/pool.h"

namespace familiar::gallery {

/// Average-linkage clustering along the edges of the neighbor graph, so that memory is linear in the faces. Each pass
/// builds the graph over the groups so far, which joins what a crowd of near-duplicates kept apart. The faces of one
/// track start as one group, and two faces of one picture never end in one.
class Grouping {
 public:
  /// Copies the faces, so the pool may change meanwhile.
  Grouping(std::shared_ptr<const Prior> prior, const std::vector<const PooledFace*>& faces);

  /// Does about a millisecond's work. False once none is left.
  bool advance();

  /// The largest group first, each with its most typical face first. A face that joined nothing is a group of one.
  [[nodiscard]] std::vector<std::vector<SampleId>> groups() const;

 private:
  struct Group {
    /// Rows of `faces_`.
    std::vector<int> rows;
    /// Sorted.
    std::vector<std::uint64_t> pictures;
    Vector sum;

    /// The mean cosine between its faces and the other's.
    [[nodiscard]] float linkage(const Group& other) const;
    /// Moves the faces of `other` here, unless the two share a picture.
    bool absorb(Group& other);
  };

  void start_pass();
  /// Whether any groups were joined.
  bool join_along(const std::vector<Edge>& edges);

  std::shared_ptr<const Prior> prior_;
  std::vector<SampleId> ids_;
  /// Centered.
  Matrix faces_;
  std::vector<Group> groups_;
  /// Absent once the work is done.
  std::optional<NeighborSearch> search_;
  int passes_ = 0;
};

}  // namespace familiar::gallery
