// Converts between cosines and evidence, and fits that conversion to an embedder.
#include "gallery/calibration.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <queue>

#include "base/error.h"

namespace familiar::gallery {
namespace {

/// Keeps the evidence of identical vectors finite.
constexpr float kLargestCosine = 0.99999F;
/// Fewer people say too little about how strangers score.
constexpr int kFewestCalibrationPeople = 10;
/// The tail is fitted where one pair of strangers in 10,000 lies, or where 30 pairs lie if there are too few for that.
constexpr double kTailShare = 1e-4;
constexpr double kFewestTailPairs = 30;
/// Two million pairs place the tail well enough.
constexpr Index kMostCalibrationSamples = 2000;
/// The built-in embedder's tail is this much wider than its bulk. A small set cannot show that, so it is assumed.
constexpr float kNarrowestTail = 1.08F;

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value) {
    count += 1;
    sum += value;
    squares += value * value;
  }
  [[nodiscard]] double mean() const { return sum / count; }
  [[nodiscard]] double deviation() const { return std::sqrt(std::max(0.0, squares / count - mean() * mean())); }
};

/// The mean cosine of the pairs within each person, averaged over the people who have a pair.
float same_person_cosine(const std::vector<DoubleMatrix>& people) {
  Moments cosines;
  for (const DoubleMatrix& samples : people) {
    const auto count = static_cast<double>(samples.rows());
    if (count > 1) cosines.add((count * mean_row(samples).squaredNorm() - 1) / (count - 1));
  }
  require(cosines.count > 0, "Calibration needs some people with two or more vectors.");
  return static_cast<float>(cosines.mean());
}

void fit_strangers(const Matrix& samples, Labels labels, Calibration& calibration) {
  const Index stride = (samples.rows() + kMostCalibrationSamples - 1) / kMostCalibrationSamples;
  const double pairs = std::pow(static_cast<double>(samples.rows()) / stride, 2) / 2;
  const double tail_pairs = std::min(std::max(kTailShare * pairs, kFewestTailPairs), pairs / 20);

  Moments cosines;
  std::priority_queue<float, std::vector<float>, std::greater<>> highest;
  for (Index row = 0; row < samples.rows(); row += stride) {
    for (Index other = 0; other < row; other += stride) {
      if (labels[row] == labels[other]) continue;
      const float cosine = samples.row(row).dot(samples.row(other));
      cosines.add(cosine);
      highest.push(cosine);
      if (static_cast<double>(highest.size()) > tail_pairs) highest.pop();
    }
  }
  require(cosines.count > 2 * tail_pairs, "Calibration needs more vectors of different people.");
  // Centering on these very people pushes their mean cosine below that of new people, which is never negative.
  calibration.strangers = {.mean = static_cast<float>(std::max(0.0, cosines.mean())),
                           .deviation = static_cast<float>(cosines.deviation())};
  const float edge = std::atanh(std::min(highest.top(), kLargestCosine)) - calibration.strangers.mean;
  calibration.tail =
      std::max(edge / evidence_for_share(tail_pairs / cosines.count), kNarrowestTail * calibration.strangers.deviation);
}

}  // namespace

Vector Calibration::centered(const VectorView& embedding) const {
  if (center.size() == 0) return embedding;
  return Vector(embedding - center).normalized();
}

Evidence Calibration::evidence(float cosine, const ImpostorScores& impostors) const {
  const float spread = tail * impostors.deviation / strangers.deviation;
  return (std::atanh(std::clamp(cosine, -kLargestCosine, kLargestCosine)) - impostors.mean) / spread;
}

float Calibration::cosine(Evidence evidence) const { return std::tanh(strangers.mean + evidence * tail); }

void validate(const Calibration& calibration) {
  const auto require_within = [](const char* field, double value, double lowest, double highest) {
    require(value >= lowest && value <= highest, "The calibration's ", field, " is ", value, ", but must be from ",
            lowest, " to ", highest, ".");
  };
  require_within("dimension", calibration.dimension, 2, kMaxDimension);
  require_within("mean", calibration.strangers.mean, -1, 1);
  require_within("deviation", calibration.strangers.deviation, 1e-3, 1);
  require_within("tail", calibration.tail, 1e-3, 10);
  require_within("samePerson", calibration.same_person, calibration.strangers.mean, 1);
  if (calibration.center.size() == 0) return;
  require_within("center's size", calibration.center.size(), calibration.dimension, calibration.dimension);
  require_within("center's length", calibration.center.norm(), 0, 1);
}

Calibration calibrate(const MatrixView& embeddings, Labels labels) {
  const int people = count_classes(embeddings, labels);
  require(people >= kFewestCalibrationPeople, "Calibration needs at least ", kFewestCalibrationPeople, " people, not ",
          people, ".");
  Calibration calibration{.dimension = embeddings.cols(), .center = Vector::Zero(embeddings.cols())};
  Matrix samples = embeddings;
  for (auto sample : samples.rowwise()) sample = unit_embedding(sample, samples.cols());
  for (const DoubleMatrix& person : split_by_class(samples, labels))
    calibration.center += mean_row(person).cast<float>() / people;
  for (auto sample : samples.rowwise()) sample = calibration.centered(sample);

  calibration.same_person = std::min(1.0F, same_person_cosine(split_by_class(samples, labels)));
  fit_strangers(samples, labels, calibration);
  const auto [mean, deviation] = calibration.strangers;
  require(calibration.same_person > mean + deviation,
          "These vectors do not tell people apart: the cosine within a person is ", calibration.same_person,
          ", and between people ", mean, " with a deviation of ", deviation, ".");
  validate(calibration);
  return calibration;
}

Vector unit_embedding(const VectorView& embedding, Index dimension) {
  require(embedding.size() == dimension, "An embedding has ", embedding.size(), " values, but must have ", dimension,
          ".");
  // In double, the squares of finite floats neither overflow nor vanish.
  const DoubleVector wide = embedding.cast<double>();
  const double length = wide.norm();
  require(std::isfinite(length), "An embedding has a value that is not finite.");
  require(length > 0, "An embedding is all zeros.");
  return (wide / length).cast<float>();
}

double share_above(Evidence evidence) { return std::erfc(evidence / std::numbers::sqrt2) / 2; }

Evidence evidence_for_share(double share) {
  Evidence low = -10;
  Evidence high = 10;
  while (high - low > 1e-4F) {
    const Evidence middle = (low + high) / 2;
    (share_above(middle) > share ? low : high) = middle;
  }
  return high;
}

}  // namespace familiar::gallery
