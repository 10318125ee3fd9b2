// Checks that scores follow from the records alone, and that they adapt to the impostors at hand.
#include "gallery/matcher.h"

#include <gtest/gtest.h>

#include "support/club.h"

namespace familiar::gallery {
namespace {

People people_of(std::initializer_list<Person> records) {
  People people;
  for (const Person& person : records) people[person.name] = person;
  return people;
}

TEST(Matcher, SingleUpdatesGiveTheScoresOfARefit) {
  const People people = people_of({club_member(0, 3), club_member(1, 0), club_member(2, 4), club_member(3, 0)});
  const People fewer = people_of({club_member(0, 3), club_member(2, 4), club_member(9, 0)});
  Matcher updated(shared_club_prior(), fewer);
  updated.add(people.at("3"));
  updated.remove(fewer.at("9"));
  updated.add(people.at("1"));

  const std::vector<Match> expected = Matcher(shared_club_prior(), people).rank(photo_of(1, 9));
  const std::vector<Match> ranking = updated.rank(photo_of(1, 9));
  ASSERT_EQ(ranking.size(), 4);
  for (std::size_t i = 0; i < ranking.size(); ++i) {
    EXPECT_EQ(ranking[i].person->name, expected[i].person->name);
    EXPECT_EQ(ranking[i].evidence, expected[i].evidence);
  }
}

TEST(Matcher, OnlyLearnedSamplesAndTheirReferenceChangeTheMetric) {
  const Person plain = club_member(0, 0);
  const Person trained = club_member(0, 2);
  Person with_photo = trained;
  with_photo.enrolled.push_back({.id = 99, .embedding = photo_of(0, 9)});
  EXPECT_FALSE(Metric::is_changed_by(nullptr, &plain));
  EXPECT_FALSE(Metric::is_changed_by(&trained, &with_photo));
  EXPECT_TRUE(Metric::is_changed_by(&plain, &trained));
  EXPECT_TRUE(Metric::is_changed_by(&trained, nullptr));
}

TEST(Matcher, ALearnedSampleIsNoEvidenceForItself) {
  const People people = people_of({club_member(0, 1)});
  const Person& person = people.at("0");
  const Matcher matcher(shared_club_prior(), people);
  const Vector& sample = person.learned.front().embedding;

  const Metric metric(shared_club_prior(), people);
  const float to_rest = metric.whiten(sample).normalized().dot(metric.whiten(photo_of(0, 0)).normalized());
  EXPECT_NEAR(Calibration().cosine(matcher.rank(sample, {.learned_by = &person}).front().trained), to_rest, 1e-3);
  EXPECT_GT(Calibration().cosine(matcher.rank(sample).front().trained), to_rest + 0.05);
}

TEST(Matcher, AMaskThatWasLearnedDoesNotLetMaskedStrangersIn) {
  const auto masked = [](int person, int photo) {
    return Vector(photo_of(person, photo) + photo_of(999, 0)).normalized();
  };
  Person member = club_member(0, 8);
  for (Sample& sample : member.learned) sample.embedding = masked(0, static_cast<int>(sample.id));
  const People people = people_of({member});
  Matcher matcher(shared_club_prior(), people);

  std::vector<Vector> strangers;
  std::vector<const Vector*> unclaimed;
  strangers.reserve(300);
  for (int person = 1; person <= 300; ++person) unclaimed.push_back(&strangers.emplace_back(masked(person, 0)));
  const Evidence before = matcher.rank(masked(400, 0)).front().trained;
  ASSERT_EQ(matcher.recalibrate(unclaimed).size(), 1);
  EXPECT_LT(matcher.rank(masked(400, 0)).front().trained, before);
  EXPECT_GT(matcher.rank(masked(0, 50)).front().evidence, matcher.threshold(0.001));
  for (int person = 400; person < 600; ++person)
    EXPECT_LT(matcher.rank(masked(person, 0)).front().evidence, matcher.threshold(0.001));
}

}  // namespace
}  // namespace familiar::gallery
