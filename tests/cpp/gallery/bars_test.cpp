// Checks when the bar for a label drops, and for whom.
#include "gallery/bars.h"

#include <gtest/gtest.h>

#include "support/club.h"

namespace familiar::gallery {
namespace {

class BarsTest : public testing::Test {
 protected:
  BarsTest() {
    for (int person = 0; person < 40; ++person) people_[std::to_string(person)] = club_member(person, 0);
    matcher_.emplace(shared_club_prior(), people_);
  }

  /// Adds faces of each of the people from `first` to before `end`, this far below the threshold.
  void propose(int first, int end, int faces, Evidence below) {
    for (int number = first; number < end; ++number) {
      const Match match{.person = person(number), .evidence = threshold() - below};
      proposals_.insert(proposals_.end(), faces, {.match = match, .refusal = std::nullopt});
    }
  }

  [[nodiscard]] const Person* person(int number) const { return &people_.at(std::to_string(number)); }
  [[nodiscard]] Evidence threshold() const { return matcher_->threshold(0.001); }
  [[nodiscard]] Bars bars() const { return {proposals_, *matcher_, 0.001}; }

 private:
  People people_;
  std::optional<Matcher> matcher_;
  std::vector<Proposal> proposals_;
};

TEST_F(BarsTest, OneFrequentFaceLowersNothing) {
  propose(0, 1, 200, 0.3F);
  EXPECT_EQ(bars().lowest(), threshold());
}

TEST_F(BarsTest, AsManyFacesAsChanceExplainsLowerNothing) {
  propose(0, 40, 1, 1);
  propose(0, 40, 25, 3);
  EXPECT_EQ(bars().lowest(), threshold());
}

TEST_F(BarsTest, ASurplusLowersTheBarAndFurtherForThoseLeftOut) {
  propose(0, 35, 3, 0.3F);
  propose(35, 40, 3, 1.4F);
  EXPECT_LT(bars().of(person(0)), threshold() - 0.3F);
  EXPECT_GT(bars().of(person(0)), threshold() - 0.5F);
  EXPECT_LT(bars().of(person(39)), threshold() - 1.4F);
}

}  // namespace
}  // namespace familiar::gallery
