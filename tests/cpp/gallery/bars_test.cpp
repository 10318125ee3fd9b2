// Checks when the bar for a label drops, and for whom.
#include "gallery/bars.h"

#include <gtest/gtest.h>

#include "support/club.h"

namespace familiar::gallery {
namespace {

/// The people before this one have learned samples.
constexpr int kFed = 35;

class BarsTest : public testing::Test {
 protected:
  BarsTest() {
    for (int person = 0; person < 40; ++person)
      people_[std::to_string(person)] = club_member(person, person < kFed ? 8 : 0);
    matcher_.emplace(shared_club_prior(), people_);
  }

  /// Adds faces of each of the people from `first` to before `end`, this far below the threshold.
  void propose(int first, int end, int faces, Evidence below) {
    for (int number = first; number < end; ++number) {
      proposals_.insert(proposals_.end(), faces, {.match = match(number, below), .refusal = std::nullopt});
    }
  }

  [[nodiscard]] Match match(int number, Evidence below) const {
    const Person& person = people_.at(std::to_string(number));
    return {.person = &person, .evidence = matcher_->threshold(0.001) - below, .teachers = person.learned.size()};
  }
  [[nodiscard]] Bars bars() const { return {proposals_, *matcher_, 0.001}; }

 private:
  People people_;
  std::optional<Matcher> matcher_;
  std::vector<Proposal> proposals_;
};

TEST_F(BarsTest, OneFrequentFaceLowersNothing) {
  propose(0, 1, 200, 0.3F);
  EXPECT_EQ(bars().drop(), 0);
}

TEST_F(BarsTest, AsManyFacesAsChanceExplainsLowerNothing) {
  propose(0, 40, 1, 1);
  propose(0, 40, 25, 3);
  EXPECT_EQ(bars().drop(), 0);
}

TEST_F(BarsTest, ASurplusThatAnAlikeCrowdExplainsLowersNothing) {
  propose(0, 40, 3, 0.3F);
  propose(0, 40, 375, 3);
  EXPECT_EQ(bars().drop(), 0);
}

TEST_F(BarsTest, ASurplusLowersTheBarsAndFurthestForThoseWithoutSamples) {
  propose(0, kFed, 3, 0.3F);
  propose(kFed, 40, 3, 1.4F);
  EXPECT_GT(bars().clearance(match(0, 0.3F)), 0);
  EXPECT_LT(bars().clearance(match(0, 0.7F)), 0);
  EXPECT_GT(bars().clearance(match(kFed, 1.4F)), 0);
}

TEST_F(BarsTest, ASurplusThatIsSmallBesideWhatPassesLowersNothing) {
  propose(0, 22, 1, 0.1F);
  ASSERT_GT(bars().drop(), 0);
  propose(0, 40, 6, -1);
  EXPECT_EQ(bars().drop(), 0);
}

}  // namespace
}  // namespace familiar::gallery
