// The unlabelled faces, which live in memory only.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "gallery/metric.h"
#include "gallery/observation.h"

namespace familiar::gallery {

struct PooledFace {
  /// With its `sample_id`.
  Observation observation;
  /// Counts up from picture to picture.
  std::uint64_t picture = 0;
  /// The caller said that this face is not the owner of these enrolled samples.
  std::vector<SampleId> rejected_for;
  /// A near-duplicate came later.
  bool superseded = false;

  [[nodiscard]] SampleId id() const { return observation.sample_id; }
  [[nodiscard]] const Vector& embedding() const { return observation.embedding; }
  [[nodiscard]] bool is_rejected_for(const Person& person) const;
};

/// A face stays here after it is learned, so that a label can be taken back and given again.
class Pool {
 public:
  Pool(std::shared_ptr<const Prior> prior, std::size_t capacity);

  /// If the pool is full, it drops the oldest face that has a newer near-duplicate or is hopeless, or else the oldest.
  /// A tracked face that repeats several tracked ones takes the place of the oldest of those.
  void add(Observation observation, std::uint64_t picture);

  /// Null if there is none.
  [[nodiscard]] const PooledFace* find(SampleId id) const;
  /// Oldest first. The pointers hold until the pool changes.
  [[nodiscard]] std::vector<const PooledFace*> faces() const;

  /// Marks `sample`, its near-duplicates and the rest of its track as not being `person`.
  void reject(const Sample& sample, const Person& person);

  /// The faces whose plain cosine to any of the person's samples is more than `evidence`.
  [[nodiscard]] std::vector<const PooledFace*> resembling(const Person& person, Evidence evidence) const;

  /// Drops these faces and the rest of their tracks.
  void drop(const std::vector<const PooledFace*>& faces);
  void clear();

  /// The ids that left since the last call.
  std::vector<SampleId> take_dropped() { return std::exchange(dropped_, {}); }

 private:
  [[nodiscard]] CosineTable::Probe probe(const Vector& embedding) const;
  void drop_row(std::size_t row);

  std::shared_ptr<const Prior> prior_;
  std::size_t capacity_;
  std::vector<PooledFace> faces_;
  /// The centered embeddings, in the order of `faces_`.
  CosineTable table_;
  std::vector<SampleId> dropped_;
};

}  // namespace familiar::gallery
