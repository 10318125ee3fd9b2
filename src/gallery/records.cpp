// Checks and merges records.
#include "gallery/records.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace familiar::gallery {
namespace {

void check_limit(std::size_t count, std::size_t limit, const char* what) {
  if (count > limit) fail("limit-exceeded", "A person may have at most ", limit, " ", what, ", not ", count, ".");
}

void validate_sample(const Sample& sample, Index dimension, const char* code) {
  if (sample.id == 0 || sample.id > kMaxSampleId) fail(code, "A sample's id is out of range.");
  if (!std::isfinite(sample.added_at)) fail(code, "A sample's time is ", sample.added_at, ".");
  if (sample.embedding.size() != dimension)
    fail(code, "An embedding has ", sample.embedding.size(), " values, not ", dimension, ".");
  const float length = sample.embedding.norm();
  if (std::isnan(length) || std::abs(length - 1) > 1e-3F) fail(code, "An embedding has length ", length, ", not 1.");
}

}  // namespace

std::vector<const Sample*> samples_of(const Person& person) {
  std::vector<const Sample*> samples;
  samples.reserve(person.enrolled.size() + person.learned.size());
  for (const Sample& sample : person.enrolled) samples.push_back(&sample);
  for (const Sample& sample : person.learned) samples.push_back(&sample);
  return samples;
}

void insert_by_age(std::vector<Sample>& samples, const Sample& sample) {
  samples.insert(std::ranges::upper_bound(samples, sample.added_at, {}, &Sample::added_at), sample);
}

bool contains(const std::vector<Sample>& samples, SampleId id) {
  return std::ranges::find(samples, id, &Sample::id) != samples.end();
}

void validate(const Person& person, Index dimension, const char* code) {
  check_limit(person.name.size(), kMaxNameBytes, "bytes of name");
  check_limit(person.metadata.size(), kMaxMetadataBytes, "bytes of metadata");
  check_limit(person.enrolled.size(), kMaxEnrolledPerPerson, "enrolled samples");
  check_limit(person.learned.size(), kMaxLearnedPerPerson, "learned samples");
  if (person.name.empty()) fail(code, "A name must not be empty.");
  if (person.enrolled.empty()) fail(code, "A person must have an enrolled sample.");
  const auto [mean, deviation] = person.impostors;
  const bool in_range = std::abs(mean) <= 1 && deviation >= 0 && deviation <= 1;
  if (!in_range) fail(code, "A person's score statistics are out of range.");

  std::vector<SampleId> ids;
  for (const Sample* sample : samples_of(person)) {
    validate_sample(*sample, dimension, code);
    if (std::ranges::find(ids, sample->id) != ids.end()) fail(code, "Two samples have the id ", sample->id, ".");
    ids.push_back(sample->id);
  }
}

Person merged(Person present, const Person& incoming) {
  for (const Sample& sample : incoming.enrolled) {
    std::erase_if(present.learned, [&](const Sample& learned) { return learned.id == sample.id; });
    if (!contains(present.enrolled, sample.id)) insert_by_age(present.enrolled, sample);
  }
  for (const Sample& sample : incoming.learned) {
    if (!contains(present.enrolled, sample.id) && !contains(present.learned, sample.id))
      insert_by_age(present.learned, sample);
  }
  while (present.learned.size() > kMaxLearnedPerPerson) present.learned.erase(present.learned.begin());
  if (incoming.metadata != "null") present.metadata = incoming.metadata;
  if (strictness(incoming.impostors) > strictness(present.impostors)) present.impostors = incoming.impostors;
  return present;
}

}  // namespace familiar::gallery
