// The closed-set self-training loop of Jiang, Gan, Jiang, Gao and Sang (2014), a round at a time.
#pragma once

#include <vector>

#include "classify/src.h"
#include "classify/subspace.h"

namespace familiar {

struct SelfTrainingOptions {
  /// PCA too keeps one direction fewer than there are classes, unless `dimensions` is set.
  SubspaceOptions subspace = {};
  SrcOptions src = {};
  /// How many samples each class may gain in a round.
  int per_round = 1;
};

/// An unlabeled sample that a round labeled.
struct Promotion {
  /// Its row among the unlabeled samples.
  int index;
  int label;
  /// Of its class, in the round's subspace: 0 is a perfect fit and 1 none.
  float residual;
  float concentration;
};

class SelfTraining {
 public:
  SelfTraining(const MatrixView& samples, Labels labels, const MatrixView& unlabeled,
               const SelfTrainingOptions& options);

  /// Classifies the unlabeled samples by SRC in the present subspace, labels those that fit each class best, and fits
  /// the subspace again. Returns them, the best fit first: none if no sample is left, or none of those left has a code.
  std::vector<Promotion> advance();

  /// Fitted to all that is labeled so far.
  [[nodiscard]] Projection projection() const { return trainer_.in_original_space(projection_); }

 private:
  [[nodiscard]] Matrix rows_at(const std::vector<int>& places) const;

  int classes_;
  SelfTrainingOptions options_;
  SubspaceTrainer trainer_;
  int first_unlabeled_;
  /// Places in the trainer's pool.
  std::vector<int> labeled_;
  std::vector<int> unlabeled_;
  /// Of `labeled_`.
  std::vector<int> labels_;
  Projection projection_;
};

}  // namespace familiar
