// The self-training loop.
#include "classify/self_training.h"

#include <algorithm>

#include "base/error.h"

namespace familiar {
namespace {

SelfTrainingOptions completed(SelfTrainingOptions options, int classes) {
  require(options.per_round >= 1, "perRound is ", options.per_round, ". It must be at least 1.");
  if (classes < 2) fail("degenerate-data", "There is one class. Self-training needs two or more to choose from.");
  if (options.subspace.fit.dimensions == kAllDimensions) options.subspace.fit.dimensions = classes - 1;
  return options;
}

}  // namespace

SelfTraining::SelfTraining(const MatrixView& samples, Labels labels, const MatrixView& unlabeled,
                           const SelfTrainingOptions& options)
    : classes_(count_classes(samples, labels)),
      options_(completed(options, classes_)),
      trainer_(pool_of(samples, unlabeled), options_.subspace),
      first_unlabeled_(static_cast<int>(samples.rows())),
      labels_(labels.begin(), labels.end()) {
  for (int place = 0; place < trainer_.coordinates().rows(); ++place) {
    (place < first_unlabeled_ ? labeled_ : unlabeled_).push_back(place);
  }
  projection_ = trainer_.fit(rows_at(labeled_), labels_);
}

std::vector<Promotion> SelfTraining::advance() {
  Src src(projection_.apply(rows_at(labeled_)), labels_, options_.src);
  const std::vector<SparseFit> fits = src.classify(projection_.apply(rows_at(unlabeled_)));
  std::vector<Promotion> proposals;
  for (std::size_t i = 0; i < fits.size(); ++i) {
    if (fits[i].classes.empty()) continue;
    proposals.push_back({.index = unlabeled_[i] - first_unlabeled_,
                         .label = fits[i].classes.front().label,
                         .residual = fits[i].classes.front().residual,
                         .concentration = fits[i].concentration});
  }
  std::ranges::stable_sort(proposals, {}, &Promotion::residual);

  std::vector<Promotion> promotions;
  std::vector<int> gained(classes_);
  for (const Promotion& proposal : proposals) {
    if (++gained[proposal.label] > options_.per_round) continue;
    promotions.push_back(proposal);
    labeled_.push_back(first_unlabeled_ + proposal.index);
    labels_.push_back(proposal.label);
    std::erase(unlabeled_, labeled_.back());
  }
  if (!promotions.empty()) projection_ = trainer_.fit(rows_at(labeled_), labels_);
  return promotions;
}

Matrix SelfTraining::rows_at(const std::vector<int>& places) const {
  return trainer_.coordinates()(places, Eigen::placeholders::all);
}

}  // namespace familiar
