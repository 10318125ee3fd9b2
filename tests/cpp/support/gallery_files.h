// Makes small gallery files from synthetic vectors, for the format's tests and its fuzzer.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gallery/format.h"

namespace familiar::gallery {

inline constexpr EmbedderIdentity kTinyEmbedder{.name = "tiny", .dimension = 4};

inline Sample tiny_sample(SampleId id) {
  return {id, 1000.0 * static_cast<double>(id), Vector::Unit(kTinyEmbedder.dimension, static_cast<Index>(id % 4))};
}

/// Two people, who between them use every field.
inline std::vector<Person> tiny_people() {
  return {{.name = "Ada",
           .metadata = R"({"consent":true})",
           .enrolled = {tiny_sample(1), tiny_sample(2)},
           .learned = {tiny_sample(3)},
           .impostors = {.mean = 0.125F, .deviation = 0.25F}},
          {.name = "Zoë 張 😀", .metadata = "null", .enrolled = {tiny_sample(4)}, .learned = {}, .impostors = {}}};
}

inline Bytes tiny_file(const std::vector<Person>& people) {
  std::vector<const Person*> pointers;
  pointers.reserve(people.size());
  for (const Person& person : people) pointers.push_back(&person);
  return write_file(kTinyEmbedder, pointers);
}

}  // namespace familiar::gallery
