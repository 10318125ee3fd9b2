// Drives a whole gallery under the sanitizers, which the tests of the package cannot.
#include "gallery/gallery.h"

#include <gmock/gmock.h>

#include "support/club.h"
#include "support/errors.h"

namespace familiar::gallery {
namespace {

using testing::SizeIs;
using testing::StartsWith;

/// Six members, and three unlabelled photos of each of them and of two strangers.
std::unique_ptr<Gallery> make_club() {
  auto gallery = std::make_unique<Gallery>(club_prior(), GalleryOptions());
  for (int person = 0; person < 8; ++person) {
    if (person < 6) gallery->enroll(std::to_string(person), {.embedding = photo_of(person, 0)}, {});
    gallery->commit();
    for (int photo = 1; photo <= 3; ++photo) gallery->add_unlabeled({{.embedding = photo_of(person, photo)}});
  }
  return gallery;
}

template <typename Job>
std::unique_ptr<Job> finished(std::unique_ptr<Job> job) {
  while (job->advance()) {
  }
  return job;
}

TEST(Gallery, NoReadSeesAStagedChange) {
  const auto gallery = make_club();
  gallery->forget("0");
  EXPECT_EQ(gallery->decide({{.embedding = photo_of(0, 9)}}).front().status, Status::kMatch);
  gallery->discard();
  gallery->commit();
  EXPECT_THAT(gallery->people(), SizeIs(6));
  EXPECT_THAT(gallery->unlabeled(), SizeIs(24));
}

TEST(Gallery, ForgettingDropsTheirFacesFromThePoolAndRenamingDoesNot) {
  const auto gallery = make_club();
  gallery->rename("0", "zero");
  gallery->commit();
  EXPECT_THAT(gallery->take_dropped(), SizeIs(0));
  gallery->forget("zero");
  gallery->commit();
  EXPECT_THAT(gallery->take_dropped(), SizeIs(3));
  EXPECT_THAT(error_of([&] { gallery->forget("zero"); }), StartsWith("unknown-person"));
}

TEST(Gallery, ARunOutlivesChangesToTheGallery) {
  for (const Labeler labeler : {Labeler::kNearestMean, Labeler::kSdaSrc}) {
    const auto gallery = make_club();
    auto training = gallery->start_training(labeler);
    gallery->forget("1");
    gallery->commit();
    gallery->rename("2", "two");
    gallery->commit();

    const TrainingReport report = gallery->learn(*finished(std::move(training)), 7);
    gallery->commit();
    EXPECT_THAT(report.learned, SizeIs(15));
    EXPECT_THAT(report.refused, SizeIs(6));
    EXPECT_EQ(gallery->find("1"), nullptr);
    EXPECT_THAT(gallery->person("two").learned, SizeIs(3));
  }
}

TEST(Gallery, EnrollingAFaceTakesItFromWhoeverLearnedIt) {
  const auto gallery = make_club();
  gallery->learn(*finished(gallery->start_training(Labeler::kNearestMean)), 0);
  gallery->commit();
  const SampleId id = gallery->person("0").learned.front().id;
  EXPECT_EQ(gallery->enroll("twin", {.embedding = photo_of(0, 1), .sample_id = id}, {.force = true}), id);
  gallery->commit();
  EXPECT_THAT(gallery->person("0").learned, SizeIs(2));
  EXPECT_EQ(gallery->owner_of(id)->name, "twin");
}

TEST(Gallery, GroupsTheStrangers) {
  EXPECT_THAT(finished(make_club()->start_grouping())->groups(), testing::ElementsAre(SizeIs(3), SizeIs(3)));
}

}  // namespace
}  // namespace familiar::gallery
