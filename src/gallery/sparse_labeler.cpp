// Fits SDA and SRC to a gallery's people.
#include "gallery/sparse_labeler.h"

#include <utility>

#include "base/error.h"
#include "classify/sda.h"

namespace familiar::gallery {
namespace {

/// Cai's default.
constexpr int kSdaNeighbors = 5;
/// SDA leaves one dimension fewer than there are people. In fewer than four, any face is a mix of the other people's.
constexpr std::size_t kFewestForSubspace = 5;
/// A face is coded over this many nearest samples, which holds all of one person's and some rivals.
constexpr int kCodedSamples = 24;

Matrix centered_rows(const std::vector<const Vector*>& embeddings, const Calibration& calibration) {
  Matrix rows(embeddings.size(), calibration.dimension);
  for (Index row = 0; row < rows.rows(); ++row) rows.row(row) = calibration.centered(*embeddings[row]);
  return rows;
}

/// Empty if everyone was enrolled from the same photo, which leaves nothing to tell apart.
std::optional<Projection> try_sda(const Matrix& samples, Labels labels, const DoubleMatrix& smoothness) {
  try {
    return fit_sda(samples, labels, smoothness, {});
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

SparseLabeler::SparseLabeler(std::shared_ptr<const Prior> prior, const People& people,
                             std::span<const PooledFace> faces)
    : prior_(std::move(prior)) {
  if (people.size() < kFewestForSubspace) return;
  std::vector<const Vector*> embeddings;
  for (const auto& [name, person] : people) {
    for (const Sample* sample : samples_of(person)) embeddings.push_back(&sample->embedding);
  }
  for (const PooledFace& face : faces) embeddings.push_back(&face.embedding());
  nodes_ = centered_rows(embeddings, prior_->calibration);
  search_.emplace(nodes_, kSdaNeighbors);
}

bool SparseLabeler::prepare() {
  if (search_ && !search_->advance()) {
    smoothness_ = graph_scatter(nodes_, search_->edges());
    search_.reset();
    nodes_ = {};
  }
  return search_.has_value();
}

void SparseLabeler::fit(const People& people) {
  people_.clear();
  std::vector<const Vector*> embeddings;
  std::vector<int> labels;
  for (const auto& [name, person] : people) {
    for (const Sample* sample : samples_of(person)) embeddings.push_back(&sample->embedding);
    labels.resize(embeddings.size(), static_cast<int>(people_.size()));
    people_.push_back(&person);
  }
  Matrix samples = centered_rows(embeddings, prior_->calibration);
  projection_ = people.size() < kFewestForSubspace ? std::nullopt : try_sda(samples, labels, smoothness_);
  if (projection_) samples = projection_->apply(samples);
  classifier_.emplace(samples, labels, SrcOptions{.candidates = kCodedSamples});
}

const Person* SparseLabeler::label(const Vector& embedding) {
  const Matrix face = prior_->calibration.centered(embedding);
  const std::vector<SparseFit> fits = classifier_->classify(projection_ ? projection_->apply(face) : face);
  // A negative weight fits a face that points away from the person.
  for (const ClassFit& fit : fits.front().classes) {
    if (fit.weight > 0) return people_[fit.label];
  }
  return nullptr;
}

}  // namespace familiar::gallery
