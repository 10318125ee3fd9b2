// Checks the unit of evidence against the normal distribution, and the fit against geometry.
#include "gallery/calibration.h"

#include <gtest/gtest.h>

#include <cmath>

#include "support/club.h"

namespace familiar::gallery {
namespace {

TEST(Calibration, SharesAreThoseOfTheNormalDistribution) {
  EXPECT_NEAR(share_above(1.959964F), 0.025, 1e-7);
  EXPECT_NEAR(evidence_for_share(1e-6), 4.753424, 2e-4);
}

TEST(Calibration, EvidenceAndCosineAreInverses) {
  const Calibration calibration;
  for (const float cosine : {-0.9F, 0.0F, 0.6F, 0.999F})
    EXPECT_NEAR(calibration.cosine(calibration.evidence(cosine, calibration.strangers)), cosine, 1e-6);
  EXPECT_TRUE(std::isfinite(calibration.evidence(1.0001F, calibration.strangers)));
}

TEST(Calibration, FindsTheSpreadOfRandomDirectionsBehindAnOffset) {
  constexpr int kPeople = 100;
  Problems problems(2);
  Matrix samples = problems.around(problems.unit(kPeople, kClubDimension), 2 * kPeople, 0.5);
  samples.col(0).array() += 3;
  const Calibration fitted = calibrate(samples, cyclic_labels(samples.rows(), kPeople));
  EXPECT_NEAR(fitted.center[0], 3 / std::sqrt(10.0), 0.02);
  EXPECT_NEAR(fitted.strangers.mean, 0, 0.01);
  EXPECT_NEAR(fitted.strangers.deviation, 1 / std::sqrt(kClubDimension), 0.01);
  EXPECT_NEAR(fitted.same_person, 0.8, 0.03);
}

}  // namespace
}  // namespace familiar::gallery
