// Turns records into bytes, and bytes that may hold anything into valid records.
#include "gallery/format.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <unordered_set>
#include <utility>

#include "base/checksum.h"
#include "base/error.h"

namespace familiar::gallery {
namespace {

constexpr std::string_view kSignature = "FFGALERY";
constexpr std::uint32_t kFormatVersion = 1;
constexpr const char* kDamaged = "damaged-gallery";

void write_samples(ByteWriter& writer, const std::vector<Sample>& samples) {
  writer.write(static_cast<std::uint32_t>(samples.size()));
  for (const Sample& sample : samples) {
    writer.write(sample.id);
    writer.write(sample.added_at);
    writer.write_array(std::span(sample.embedding.data(), sample.embedding.size()));
  }
}

void write_person(ByteWriter& writer, const Person& person) {
  writer.write_string(person.name);
  writer.write_string(person.metadata);
  writer.write(person.impostors.mean);
  writer.write(person.impostors.deviation);
  write_samples(writer, person.enrolled);
  write_samples(writer, person.learned);
}

/// Whether `text` has only whole, shortest encodings of Unicode scalar values. Any other would change on its way to
/// JavaScript, and a person whose name does so could never be forgotten.
bool is_utf8(std::string_view text) {
  for (std::size_t next = 0; next < text.size();) {
    const auto lead = static_cast<std::uint8_t>(text[next++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    if (length == 1 || length > 4) return false;
    std::uint32_t value = lead & (0x7FU >> length);
    for (int place = 1; place < length; ++place) {
      if (next == text.size() || (text[next] & 0xC0) != 0x80) return false;
      value = (value << 6) | (text[next++] & 0x3F);
    }
    const std::uint32_t least = length == 2 ? 0x80 : 1U << (5 * length - 4);
    if (value < least || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return false;
  }
  return true;
}

std::string read_text(ByteReader& reader) {
  std::string text = reader.read_string();
  if (!is_utf8(text)) fail(kDamaged, "The gallery holds text that is not UTF-8.");
  return text;
}

std::vector<Sample> read_samples(ByteReader& reader, Index dimension) {
  std::vector<Sample> samples;
  // The count reserves nothing, so memory grows only with the bytes that are really there.
  for (auto count = reader.read<std::uint32_t>(); count > 0; --count) {
    Sample& sample = samples.emplace_back();
    sample.id = reader.read<SampleId>();
    sample.added_at = reader.read<double>();
    const ByteView values = reader.take(sizeof(float) * dimension);
    sample.embedding.resize(dimension);
    std::memcpy(sample.embedding.data(), values.data(), values.size());
  }
  return samples;
}

Person read_person(ByteReader& reader, Index dimension) {
  Person person;
  person.name = read_text(reader);
  person.metadata = read_text(reader);
  person.impostors.mean = reader.read<float>();
  person.impostors.deviation = reader.read<float>();
  person.enrolled = read_samples(reader, dimension);
  person.learned = read_samples(reader, dimension);
  validate(person, dimension, kDamaged);
  return person;
}

/// Checks what every version has, the signature in front and the checksum behind, and returns what lies between.
ByteView contents_of(ByteView file) {
  constexpr std::size_t kChecksumSize = sizeof(std::uint32_t);
  if (file.size() < kSignature.size() + kChecksumSize)
    fail(kDamaged, "The file has ", file.size(), " bytes, too few for a gallery.");
  if (!std::ranges::equal(file.first(kSignature.size()), kSignature))
    fail(kDamaged, "This is not a gallery file: it does not start with ", kSignature, ".");
  const ByteView checked = file.first(file.size() - kChecksumSize);
  if (crc32(checked) != ByteReader(file.last(kChecksumSize), kDamaged).read<std::uint32_t>())
    fail(kDamaged, "The gallery is cut short or damaged: its checksum does not match.");
  return checked.subspan(kSignature.size());
}

void read_header(ByteReader& reader, EmbedderIdentity embedder) {
  const auto version = reader.read<std::uint32_t>();
  if (version == 0) fail(kDamaged, "The gallery's format version is 0.");
  if (version > kFormatVersion) {
    fail("newer-gallery", "The gallery has format version ", version, ", and this release reads up to ", kFormatVersion,
         ". Update familiar-faces.");
  }
  const auto dimension = reader.read<std::uint32_t>();
  const std::string name = read_text(reader);
  if (name != embedder.name || std::cmp_not_equal(dimension, embedder.dimension)) {
    fail("wrong-embedder", "The gallery's vectors come from the embedder \"", name, "\" (", dimension,
         " values), but this one is \"", embedder.name, "\" (", embedder.dimension,
         " values). Use that embedder, or enroll the people again.");
  }
}

}  // namespace

Bytes write_file(EmbedderIdentity embedder, std::span<const Person* const> people) {
  ByteWriter writer;
  writer.write_array(std::span(kSignature));
  writer.write(kFormatVersion);
  writer.write(static_cast<std::uint32_t>(embedder.dimension));
  writer.write_string(embedder.name);
  writer.write(static_cast<std::uint32_t>(people.size()));
  for (const Person* person : people) write_person(writer, *person);
  writer.write(crc32(writer.bytes()));
  return writer.take();
}

std::vector<Person> read_file(EmbedderIdentity embedder, ByteView file) {
  ByteReader reader(contents_of(file), kDamaged);
  read_header(reader, embedder);
  const auto count = reader.read<std::uint32_t>();
  if (count > kMaxPeople)
    fail("limit-exceeded", "A gallery may have at most ", kMaxPeople, " people, not ", count, ".");

  std::vector<Person> people;
  std::unordered_set<SampleId> ids;
  while (people.size() < count) {
    Person person = read_person(reader, embedder.dimension);
    if (!people.empty() && person.name <= people.back().name) fail(kDamaged, "The names repeat or are out of order.");
    for (const auto* samples : {&person.enrolled, &person.learned}) {
      for (const Sample& sample : *samples) {
        if (!ids.insert(sample.id).second) fail(kDamaged, "Two people have the sample ", sample.id, ".");
      }
    }
    people.push_back(std::move(person));
  }
  if (reader.remaining() > 0) fail(kDamaged, "The gallery has ", reader.remaining(), " bytes after its last person.");
  return people;
}

}  // namespace familiar::gallery
