// The records of a gallery: all that is ever saved. Everything else is derived from them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/linear_algebra.h"

namespace familiar::gallery {

/// Random, from 1 to `kMaxSampleId`, so that JavaScript holds it exactly and galleries made apart never collide.
using SampleId = std::uint64_t;

inline constexpr SampleId kMaxSampleId = (SampleId{1} << 53) - 1;
inline constexpr std::size_t kMaxPeople = 100'000;
inline constexpr std::size_t kMaxEnrolledPerPerson = 100;
inline constexpr std::size_t kMaxLearnedPerPerson = 16;
inline constexpr std::size_t kMaxNameBytes = 1024;
inline constexpr std::size_t kMaxMetadataBytes = 65'536;
inline constexpr Index kMaxDimension = 2048;

struct Sample {
  SampleId id = 0;
  /// Milliseconds since 1970.
  double added_at = 0;
  /// Unit length.
  Vector embedding;

  bool operator==(const Sample&) const = default;
};

/// The cosines of other people's faces to one person.
struct ImpostorScores {
  float mean = 0;
  float deviation = 0;

  bool operator==(const ImpostorScores&) const = default;
};

/// Orders `ImpostorScores` by the score that a name needs, which lies about this many deviations up.
inline float strictness(const ImpostorScores& impostors) { return impostors.mean + 4.5F * impostors.deviation; }

/// One person. A record refers to nothing outside itself, so it can be saved, merged and dropped alone.
struct Person {
  /// The caller's key for the person, in UTF-8. Not empty.
  std::string name;
  /// The caller's own value, as JSON.
  std::string metadata = "null";
  /// The samples that the caller vouched for, oldest first. At least one.
  std::vector<Sample> enrolled;
  /// The samples that self-training added, oldest first.
  std::vector<Sample> learned;
  /// What self-training measured on the unclaimed faces of the pool, if that was higher than expected. Else all zero.
  ImpostorScores impostors;

  bool operator==(const Person&) const = default;
};

/// By name.
using People = std::map<std::string, Person, std::less<>>;

/// The new record of each name that a write touches, or nothing where it removes the person.
using Change = std::map<std::string, std::optional<Person>, std::less<>>;

/// The enrolled samples and then the learned ones.
std::vector<const Sample*> samples_of(const Person& person);

/// Keeps `samples` oldest first.
void insert_by_age(std::vector<Sample>& samples, const Sample& sample);

bool contains(const std::vector<Sample>& samples, SampleId id);

/// Fails with `limit-exceeded` if `person` is past a limit above, and with `code` if it breaks another rule here.
void validate(const Person& person, Index dimension, const char* code);

/// One person from two records of a name. Samples are united by id, and one that either side enrolled is enrolled.
/// Past the limit, the oldest learned samples go. `incoming`'s metadata wins unless it is null.
Person merged(Person present, const Person& incoming);

}  // namespace familiar::gallery
