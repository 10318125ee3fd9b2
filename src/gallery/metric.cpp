// Builds the variant dictionary from the records, and measures impostors in its metric.
#include "gallery/metric.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

#include "classify/variant_metric.h"

namespace familiar::gallery {
namespace {

/// A person weighs as at most this many faces, so that nobody bends the metric alone.
constexpr float kMostWeightPerPerson = 4;
/// The weight of a face itself in the dictionary, where its variant has 1.
constexpr float kFaceWeight = 0.05F;
/// The ridge grows with the dictionary's weight, from a start that keeps a small dictionary from mattering much.
constexpr double kRidgePerWeight = 0.005;
constexpr double kFirstRidge = 1.2;
/// More faces change the metric little, and would make a refit slow.
constexpr std::size_t kMostVariants = 3072;
constexpr std::size_t kMostCohortFaces = 1024;

constexpr double kGuessWeight = 100;
/// Faces that score high against a person on average are partly that person's own, unclaimed.
constexpr double kTrustInMean = 0.5;

/// A person in the dictionary.
struct Subject {
  /// Of their centered faces.
  Vector mean;
  SampleId owner;
  /// Of each of their variants.
  float weight;
};

struct Variant {
  VectorView face;
  std::size_t subject;
};

struct Dictionary {
  Dictionary(const Prior& prior, const People& people) {
    for (const Matrix& faces : prior.generic_people) {
      const auto row = [&](Index index) { return faces.row(index); };
      if (faces.rows() > 0)
        add(row(0), std::views::iota(Index{1}, faces.rows()) | std::views::transform(row), 0, prior.calibration);
    }
    for (const auto& [name, person] : people) {
      const Sample& first = person.enrolled.front();
      add(first.embedding, person.learned | std::views::transform(&Sample::embedding), first.id, prior.calibration);
    }
  }

  void add(const VectorView& first, const auto& others, SampleId owner, const Calibration& calibration) {
    if (others.empty()) return;
    Vector sum = kEnrolledWeight * calibration.centered(first);
    for (const auto& face : others) {
      sum += calibration.centered(face);
      variants.push_back({face, subjects.size()});
    }
    const auto count = static_cast<float>(others.size());
    subjects.push_back({sum / (kEnrolledWeight + count), owner, std::min(1.0F, kMostWeightPerPerson / count)});
  }

  std::vector<Subject> subjects;
  std::vector<Variant> variants;
};

/// Every variant, in an order that is as good as random and yet follows from the embeddings alone.
std::vector<std::pair<std::uint64_t, std::size_t>> shuffled(const std::vector<Variant>& variants) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(variants.size());
  for (const Variant& variant : variants) {
    std::uint64_t hash = 0;
    for (const float value : variant.face) hash = (hash + std::bit_cast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15;
    order.emplace_back(hash, order.size());
  }
  std::ranges::sort(order);
  return order;
}

}  // namespace

void ImpostorEstimate::add(float cosine, float weight) {
  const double offset = cosine - guess_.mean;
  weight_ += weight;
  sum_ += weight * offset;
  squares_ += weight * offset * offset;
}

ImpostorScores ImpostorEstimate::result() const {
  const double weight = weight_ + kGuessWeight;
  const double shift = sum_ / weight;
  const double variance = (squares_ + kGuessWeight * guess_.deviation * guess_.deviation) / weight - shift * shift;
  return {.mean = static_cast<float>(guess_.mean + kTrustInMean * shift),
          .deviation = static_cast<float>(std::sqrt(variance))};
}

Metric::Metric(std::shared_ptr<const Prior> prior, const People& people)
    : prior_(std::move(prior)), cohort_(prior_->calibration.dimension) {
  const Calibration& calibration = prior_->calibration;
  const auto [subjects, variants] = Dictionary(*prior_, people);
  if (variants.empty()) return;
  auto order = shuffled(variants);
  order.resize(std::min(order.size(), kMostVariants));

  Matrix dictionary(2 * order.size(), calibration.dimension);
  double ridge = kFirstRidge;
  Index row = 0;
  for (const auto& [hash, index] : order) {
    const Subject& subject = subjects[variants[index].subject];
    const Vector face = calibration.centered(variants[index].face);
    dictionary.row(row++) = std::sqrt(subject.weight) * (face - subject.mean);
    dictionary.row(row++) = std::sqrt(subject.weight * kFaceWeight) * face;
    ridge += kRidgePerWeight * subject.weight;
  }
  whitening_ = to_float(variant_whitening(dictionary, ridge));

  order.resize(std::min(order.size(), kMostCohortFaces));
  for (const auto& [hash, index] : order) {
    const Subject& subject = subjects[variants[index].subject];
    cohort_.push_back(cohort_.probe(whiten(calibration.centered(variants[index].face)).normalized()));
    members_.push_back({subject.owner, subject.weight});
  }
}

bool Metric::is_changed_by(const Person* before, const Person* after) {
  const auto contributes = [](const Person* person) { return person && !person->learned.empty(); };
  if (!contributes(before) || !contributes(after)) return contributes(before) || contributes(after);
  return before->learned != after->learned || before->enrolled.front() != after->enrolled.front();
}

Vector Metric::whiten(const Vector& centered) const {
  return whitening_.size() == 0 ? centered : Vector(dot_products(centered, whitening_));
}

ImpostorScores Metric::impostors(const CosineTable::Probe& prototype, const Person& person) const {
  if (members_.empty()) return prior_->calibration.strangers;
  ImpostorEstimate estimate(prior_->calibration.strangers);
  for (std::size_t row = 0; row < members_.size(); ++row) {
    if (members_[row].owner != person.enrolled.front().id)
      estimate.add(cohort_.cosine(prototype, row), members_[row].weight);
  }
  return estimate.result();
}

}  // namespace familiar::gallery
