// Builds the variant dictionary from the records, and measures impostors in its metric.
#include "gallery/metric.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "classify/variant_metric.h"

namespace familiar::gallery {
namespace {

/// A person weighs as at most this many faces, so that nobody bends the metric alone.
constexpr float kMostWeightPerPerson = 4;
/// The weight of a face itself in the dictionary, where its variant has 1.
constexpr float kFaceWeight = 0.3F;
/// The ridge grows with the dictionary's weight, from a start that keeps a small dictionary from mattering much.
constexpr double kRidgePerWeight = 0.02;
constexpr double kFirstRidge = 3;
/// More faces change the metric little, and would make a refit slow.
constexpr std::size_t kMostVariants = 3072;
constexpr std::size_t kMostCohortFaces = 1024;

constexpr double kGuessWeight = 100;
/// Faces that score high against a person on average are partly that person's own, unclaimed.
constexpr double kTrustInMean = 0.5;

struct Variant {
  VectorView face;
  VectorView reference;
  SampleId owner;
  float weight;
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

std::vector<Variant> list_variants(const Prior& prior, const People& people) {
  const auto weight_of = [](auto faces) { return std::min(1.0F, kMostWeightPerPerson / static_cast<float>(faces)); };
  std::vector<Variant> variants;
  for (const Matrix& faces : prior.generic_people) {
    for (Index row = 1; row < faces.rows(); ++row)
      variants.push_back({faces.row(row), faces.row(0), 0, weight_of(faces.rows() - 1)});
  }
  for (const auto& [name, person] : people) {
    const Sample& first = person.enrolled.front();
    for (const Sample& sample : person.learned)
      variants.push_back({sample.embedding, first.embedding, first.id, weight_of(person.learned.size())});
  }
  return variants;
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
  const std::vector<Variant> variants = list_variants(*prior_, people);
  if (variants.empty()) return;
  auto order = shuffled(variants);
  order.resize(std::min(order.size(), kMostVariants));

  Matrix dictionary(2 * order.size(), calibration.dimension);
  double ridge = kFirstRidge;
  Index row = 0;
  for (const auto& [hash, index] : order) {
    const Variant& variant = variants[index];
    const Vector face = calibration.centered(variant.face);
    dictionary.row(row++) = std::sqrt(variant.weight) * (face - calibration.centered(variant.reference));
    dictionary.row(row++) = std::sqrt(variant.weight * kFaceWeight) * face;
    ridge += kRidgePerWeight * variant.weight;
  }
  whitening_ = to_float(variant_whitening(dictionary, ridge));

  order.resize(std::min(order.size(), kMostCohortFaces));
  for (const auto& [hash, index] : order) {
    const Variant& variant = variants[index];
    cohort_.push_back(cohort_.probe(whiten(calibration.centered(variant.face)).normalized()));
    members_.push_back({variant.owner, variant.weight});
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
