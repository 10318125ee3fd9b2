#include "gallery/format.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "support/checksums.h"
#include "support/errors.h"
#include "support/gallery_files.h"

namespace familiar::gallery {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string read_error(ByteView file, EmbedderIdentity embedder = kTinyEmbedder) {
  return error_of([&] { read_file(embedder, file); });
}

/// The error for a file whose records were spoiled before it was written, so that its checksum is right.
template <typename Spoil>
std::string error_after(const Spoil& spoil) {
  std::vector<Person> people = tiny_people();
  spoil(people[0], people[1]);
  return read_error(tiny_file(people));
}

auto damage_that_says(const char* words) { return AllOf(StartsWith("damaged-gallery: "), HasSubstr(words)); }

TEST(GalleryFile, KeepsEveryField) {
  const std::vector<Person> people = read_file(kTinyEmbedder, tiny_file(tiny_people()));
  ASSERT_EQ(people.size(), 2);
  EXPECT_EQ(people[0].metadata, R"({"consent":true})");
  EXPECT_EQ(people[0].impostors.mean, 0.125F);
  EXPECT_EQ(people[0].impostors.deviation, 0.25F);
  EXPECT_EQ(people[0].enrolled.size(), 2);
  EXPECT_EQ(people[0].learned.at(0).id, 3);
  EXPECT_EQ(people[0].learned.at(0).added_at, 3000);
  EXPECT_TRUE(people[0].learned.at(0).embedding == tiny_sample(3).embedding);
  EXPECT_EQ(people[1].name, "Zoë 張 😀");
}

TEST(GalleryFile, MayBeEmpty) { EXPECT_TRUE(read_file(kTinyEmbedder, tiny_file({})).empty()); }

TEST(GalleryFile, IsRefusedWhenCutAnywhereEvenWithItsChecksumRepaired) {
  const Bytes contents = without_checksum(tiny_file(tiny_people()));
  for (std::size_t length = 0; length < contents.size(); ++length)
    EXPECT_THAT(read_error(with_checksum(ByteView(contents).first(length))), StartsWith("damaged-gallery")) << length;
}

TEST(GalleryFile, IsRefusedWithAnyBitFlipped) {
  const Bytes file = tiny_file(tiny_people());
  for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
    Bytes damaged = file;
    damaged[bit / 8] ^= 1 << (bit % 8);
    EXPECT_THAT(read_error(damaged), StartsWith("damaged-gallery")) << bit;
  }
}

TEST(GalleryFile, IsRefusedWithBytesAfterItsLastPerson) {
  Bytes contents = without_checksum(tiny_file(tiny_people()));
  contents.push_back(0);
  EXPECT_THAT(read_error(with_checksum(contents)), damage_that_says("1 bytes after"));
}

TEST(GalleryFile, NamesANewerVersion) {
  Bytes contents = without_checksum(tiny_file(tiny_people()));
  contents[8] = 2;
  EXPECT_THAT(read_error(with_checksum(contents)), AllOf(StartsWith("newer-gallery"), HasSubstr("version 2")));
}

TEST(GalleryFile, NamesBothEmbedders) {
  const Bytes file = tiny_file(tiny_people());
  EXPECT_THAT(read_error(file, {"other", 4}),
              AllOf(StartsWith("wrong-embedder"), HasSubstr("tiny"), HasSubstr("other")));
  EXPECT_THAT(read_error(file, {"tiny", 5}), StartsWith("wrong-embedder"));
}

TEST(GalleryFile, RefusesRecordsThatBreakARule) {
  EXPECT_THAT(error_after([](Person& first, Person& second) { second.name = first.name; }), damage_that_says("repeat"));
  EXPECT_THAT(error_after([](Person&, Person& second) { second.enrolled = {tiny_sample(3)}; }),
              damage_that_says("the sample 3"));
  EXPECT_THAT(error_after([](Person& first, Person&) { first.enrolled.clear(); }), damage_that_says("enrolled sample"));
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(error_after([](Person& first, Person&) { first.learned[0].embedding[0] = kNan; }),
              damage_that_says("NaN"));
  EXPECT_THAT(error_after([](Person& first, Person&) { first.name.resize(kMaxNameBytes + 1, 'a'); }),
              StartsWith("limit-exceeded"));
}

TEST(GalleryFile, OpensThoughTheClockWasSetBack) {
  EXPECT_EQ(error_after([](Person& first, Person&) { first.enrolled[1].added_at = 0; }), "no error");
}

TEST(GalleryFile, TakesExactlyTheTextThatIsUtf8) {
  const auto named = [](const char* name) { return error_after([&](Person&, Person& second) { second.name = name; }); };
  for (const char* valid : {"\x7F", "\u0080", "\u07FF", "\u0800", "\uD7FF", "\uE000", "\U00010000", "\U0010FFFF"})
    EXPECT_EQ(named(valid), "no error");
  for (const char* invalid : {"\x80", "\xC1\xBF", "\xC2", "\xC2z", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xED\xBF\xBF",
                              "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80", "\xFF"})
    EXPECT_THAT(named(invalid), damage_that_says("UTF-8"));
}

}  // namespace
}  // namespace familiar::gallery
