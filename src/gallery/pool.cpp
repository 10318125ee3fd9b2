// Keeps the unlabelled pool within its bound.
#include "gallery/pool.h"

#include <algorithm>
#include <unordered_set>

namespace familiar::gallery {
namespace {

/// A camera sees the same view of the same person day after day. A few of them say all that the rest would.
constexpr std::size_t kMostRepeats = 4;

}  // namespace

bool PooledFace::is_rejected_for(const Person& person) const {
  return std::ranges::any_of(rejected_for, [&](SampleId id) { return contains(person.enrolled, id); });
}

Pool::Pool(std::shared_ptr<const Prior> prior, std::size_t capacity)
    : prior_(std::move(prior)), capacity_(capacity), table_(prior_->calibration.dimension) {}

CosineTable::Probe Pool::probe(const Vector& embedding) const {
  return table_.probe(prior_->calibration.centered(embedding));
}

void Pool::add(Observation observation, std::uint64_t picture) {
  PooledFace face{.observation = std::move(observation), .picture = picture, .rejected_for = {}};
  const CosineTable::Probe row = probe(face.embedding());
  const std::vector<float> cosines = table_.cosines(row);
  const float duplicate = prior_->calibration.duplicate_cosine();
  std::vector<std::size_t> repeats;
  for (std::size_t other = 0; other < cosines.size(); ++other) {
    if (cosines[other] < duplicate) continue;
    faces_[other].superseded = true;
    if (face.rejected_for.empty()) face.rejected_for = faces_[other].rejected_for;
    if (face.observation.track != 0 && faces_[other].observation.track != 0) repeats.push_back(other);
  }
  if (repeats.size() >= kMostRepeats) {
    drop_row(*std::ranges::min_element(repeats, {}, [this](std::size_t other) { return faces_[other].picture; }));
  } else if (faces_.size() >= capacity_) {
    const auto worth = [](const PooledFace& pooled) {
      return std::pair(!pooled.superseded && !pooled.observation.is_hopeless(), pooled.picture);
    };
    drop_row(std::ranges::min_element(faces_, {}, worth) - faces_.begin());
  }
  table_.push_back(row);
  faces_.push_back(std::move(face));
}

const PooledFace* Pool::find(SampleId id) const {
  const auto face = std::ranges::find(faces_, id, &PooledFace::id);
  return face == faces_.end() ? nullptr : &*face;
}

std::vector<const PooledFace*> Pool::faces() const {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(faces_.size());
  for (const PooledFace& face : faces_) order.emplace_back(face.picture, order.size());
  std::ranges::sort(order);
  std::vector<const PooledFace*> result;
  result.reserve(order.size());
  for (const auto& [picture, row] : order) result.push_back(&faces_[row]);
  return result;
}

void Pool::reject(const Sample& sample, const Person& person) {
  const PooledFace* pooled = find(sample.id);
  const std::uint64_t track = pooled ? pooled->observation.track : 0;
  const std::vector<float> cosines = table_.cosines(probe(sample.embedding));
  for (std::size_t row = 0; row < faces_.size(); ++row) {
    PooledFace& face = faces_[row];
    const bool is_same = &face == pooled || cosines[row] >= prior_->calibration.duplicate_cosine() ||
                         (track != 0 && face.observation.track == track);
    if (is_same && !face.is_rejected_for(person)) face.rejected_for.push_back(person.enrolled.front().id);
  }
}

std::vector<const PooledFace*> Pool::resembling(const Person& person, Evidence evidence) const {
  if (faces_.empty()) return {};
  std::vector<CosineTable::Probe> samples;
  for (const Sample* sample : samples_of(person)) samples.push_back(probe(sample->embedding));
  const float least = std::min(prior_->calibration.cosine(evidence), prior_->calibration.duplicate_cosine());
  std::vector<const PooledFace*> result;
  for (std::size_t row = 0; row < faces_.size(); ++row) {
    if (std::ranges::any_of(samples, [&](const auto& sample) { return table_.cosine(sample, row) > least; }))
      result.push_back(&faces_[row]);
  }
  return result;
}

void Pool::drop(const std::vector<const PooledFace*>& faces) {
  if (faces.empty()) return;
  std::unordered_set<std::uint64_t> ids;
  std::unordered_set<std::uint64_t> tracks;
  for (const PooledFace* face : faces) {
    ids.insert(face->id());
    if (face->observation.track != 0) tracks.insert(face->observation.track);
  }
  for (std::size_t row = faces_.size(); row-- > 0;) {
    if (ids.contains(faces_[row].id()) || tracks.contains(faces_[row].observation.track)) drop_row(row);
  }
}

void Pool::clear() {
  while (!faces_.empty()) drop_row(faces_.size() - 1);
}

void Pool::drop_row(std::size_t row) {
  dropped_.push_back(faces_[row].id());
  swap_remove(faces_, row);
  table_.swap_remove(row);
}

}  // namespace familiar::gallery
