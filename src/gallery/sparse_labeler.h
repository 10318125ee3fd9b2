// Proposes labels as Jiang et al. 2014 do: by SRC in the subspace that SDA finds.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "classify/neighbor_graph.h"
#include "classify/projection.h"
#include "classify/src.h"
#include "gallery/metric.h"
#include "gallery/pool.h"

namespace familiar::gallery {

/// It only ever says which member a face is most like. In SDA's few dimensions strangers look like members, so whether
/// the face is a member at all is for the guards to say.
class SparseLabeler {
 public:
  SparseLabeler(std::shared_ptr<const Prior> prior, const People& people, std::span<const PooledFace> faces);

  /// Builds a little more of the neighbor graph. Call it until it returns false, before `fit`.
  bool prepare();

  /// Keeps pointers to the people, of whom there is at least one.
  void fit(const People& people);

  /// Null if nobody explains the face.
  const Person* label(const Vector& embedding);

 private:
  std::shared_ptr<const Prior> prior_;
  /// The labeled and unlabeled faces, until the graph is built.
  Matrix nodes_;
  std::optional<NeighborSearch> search_;
  DoubleMatrix smoothness_;

  std::vector<const Person*> people_;
  /// Absent if there are too few people for a subspace.
  std::optional<Projection> projection_;
  std::optional<Src> classifier_;
};

}  // namespace familiar::gallery
