// Keeps the prototypes of a gallery's people, and searches them.
#include "gallery/matcher.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace familiar::gallery {
namespace {

/// An enrolled sample less like each of the person's looks than this starts another, so that it is always recognized.
constexpr Evidence kSameLook = 4.5F;
/// The most that learning may add to the evidence of the enrolled samples.
constexpr Evidence kMostGain = 2.6F;
/// How much of that counts toward a name.
constexpr Evidence kLeastCredit = 1;
constexpr Evidence kMostCredit = 2.2F;
/// In a gallery of hundreds, the mean of a stranger's faces often gets this far with someone, and their best face can.
constexpr Evidence kLuckyMean = 3;
constexpr Evidence kLuckyFace = 4.5F;
/// From this evidence up, which one pair of strangers in 50 million reaches, learning takes nothing away. Below it, it
/// may take ever more.
constexpr Evidence kUnshakable = 5.5F;
/// A small gallery's threshold is that of one with this many more people. Its strangers share a room, a camera and
/// often a family with its members, and score higher than the random pairs of a calibration.
constexpr double kExtraPeople = 20;
/// Rows are short-listed by a linear stand-in for their evidence. The spare places are for a person's other looks.
constexpr std::size_t kShortList = 2 * Matcher::kCandidates;

/// Enough to know a deviation to 3 %.
constexpr std::size_t kMostImpostors = 512;
/// Unclaimed faces this alike are one person. One this like the enrolled samples may well be the person, unproven.
constexpr Evidence kRepeatedImpostor = 3.5F;
constexpr Evidence kDoubtfulImpostor = 3;

/// A smaller rise is noise, and not worth saving the record for.
constexpr Evidence kLeastRaise = 0.05F;

struct Look {
  /// Sums of centered samples.
  Vector enrolled;
  Vector learned;
  std::size_t teachers = 0;
  /// The highest cosine of a learned sample to `enrolled`.
  float closest = -1;

  [[nodiscard]] float likeness(const Vector& face) const { return enrolled.dot(face) / enrolled.norm(); }

  /// The learned samples earn credit by being more like the enrolled ones than luck explains.
  [[nodiscard]] Evidence credit(const Calibration& calibration) const {
    if (teachers == 0) return kMostCredit;
    const Evidence of_mean = calibration.evidence(likeness(learned.normalized()), calibration.strangers);
    const Evidence of_closest = calibration.evidence(closest, calibration.strangers);
    return std::clamp(std::max(of_mean - kLuckyMean, of_closest - kLuckyFace), kLeastCredit, kMostCredit);
  }
};

std::vector<Look> looks_of(const Person& person, const Calibration& calibration) {
  std::vector<Look> looks;
  const auto nearest = [&](const Vector& face) {
    return std::ranges::max_element(looks, {}, [&](const Look& look) { return look.likeness(face); });
  };
  for (const Sample& sample : person.enrolled) {
    const Vector face = calibration.centered(sample.embedding);
    const auto look = nearest(face);
    if (look != looks.end() && look->likeness(face) > calibration.cosine(kSameLook)) {
      look->enrolled += face;
    } else {
      looks.push_back({.enrolled = face, .learned = Vector::Zero(face.size())});
    }
  }
  for (const Sample& sample : person.learned) {
    const Vector face = calibration.centered(sample.embedding);
    Look& look = *nearest(face);
    look.learned += face;
    look.closest = std::max(look.closest, look.likeness(face));
    ++look.teachers;
  }
  return looks;
}

/// The cosine of x to s - x, from its cosine to s and the two lengths.
float cosine_to_rest(float cosine, float length, float sum_length) {
  const float rest_squared = sum_length * sum_length - 2 * sum_length * length * cosine + length * length;
  return (sum_length * cosine - length) / std::sqrt(std::max(rest_squared, 1e-12F));
}

/// Puts `match` in its place in `ranking`, which keeps the best match of each person, best first.
void insert_match(std::vector<Match>& ranking, const Match& match) {
  const auto other_look = std::ranges::find(ranking, match.person, &Match::person);
  if (other_look != ranking.end()) {
    if (other_look->evidence >= match.evidence) return;
    ranking.erase(other_look);
  }
  const auto is_worse = [&](const Match& other) {
    return other.evidence == match.evidence ? other.person->name > match.person->name : other.evidence < match.evidence;
  };
  ranking.insert(std::ranges::find_if(ranking, is_worse), match);
}

}  // namespace

Matcher::Space::Space(const std::shared_ptr<const Prior>& prior, const People& people)
    : metric(prior, people), prototypes(prior->calibration.dimension) {}

void Matcher::Space::add(const Vector& sum, const Person& person) {
  const Vector whitened = metric.whiten(sum);
  const CosineTable::Probe prototype = prototypes.probe(whitened.normalized());
  prototypes.push_back(prototype);
  rows.push_back({.impostors = metric.impostors(prototype, person), .length = whitened.norm()});
}

Matcher::Matcher(const std::shared_ptr<const Prior>& prior, const People& people)
    : prior_(prior), enrolled_(prior, {}) {
  if (std::ranges::any_of(people, [](const auto& entry) { return !entry.second.learned.empty(); }))
    trained_.emplace(prior, people);
  for (const auto& [name, person] : people) add(person);
}

void Matcher::add(const Person& person) {
  for (const Look& look : looks_of(person, prior_->calibration)) {
    sources_.push_back({&person, look.teachers, look.credit(prior_->calibration)});
    enrolled_.add(look.enrolled, person);
    if (!trained_) continue;
    trained_->add(kEnrolledWeight * look.enrolled + look.learned, person);
    ImpostorScores& impostors = trained_->rows.back().impostors;
    if (person.impostors.deviation > 0 && strictness(person.impostors) > strictness(impostors))
      impostors = person.impostors;
  }
}

void Matcher::remove(const Person& person) {
  for (std::size_t row = sources_.size(); row-- > 0;) {
    if (sources_[row].person != &person) continue;
    swap_remove(sources_, row);
    for (Space* space : {&enrolled_, trained_ ? &*trained_ : nullptr}) {
      if (!space) continue;
      space->prototypes.swap_remove(row);
      swap_remove(space->rows, row);
    }
  }
}

Matcher::Query Matcher::make_query(const VectorView& embedding) const {
  const Vector face = prior_->calibration.centered(embedding);
  Query query{.enrolled = enrolled_.prototypes.probe(enrolled_.metric.whiten(face).normalized()), .trained = {}};
  if (trained_) {
    const Vector whitened = trained_->metric.whiten(face);
    query.trained = trained_->prototypes.probe(whitened.normalized());
    query.trained_length = whitened.norm();
  }
  return query;
}

Match Matcher::match_row(const Query& query, std::size_t row, const RankOptions& options) const {
  const Calibration& calibration = prior_->calibration;
  const Evidence enrolled =
      calibration.evidence(enrolled_.prototypes.cosine(query.enrolled, row), enrolled_.rows[row].impostors);
  const auto [person, teachers, credit] = sources_[row];
  if (!trained_ || options.enrolled_only) return {person, enrolled, enrolled, enrolled, enrolled};

  const bool is_teacher = person == options.learned_by && teachers > 0;
  float cosine = trained_->prototypes.cosine(query.trained, row);
  if (is_teacher) cosine = cosine_to_rest(cosine, query.trained_length, trained_->rows[row].length);
  const Evidence trained = calibration.evidence(cosine, trained_->rows[row].impostors);
  const Evidence evidence = std::clamp(trained, std::min(enrolled, 2 * enrolled - kUnshakable), enrolled + kMostGain);
  return {.person = person,
          .evidence = evidence,
          .enrolled = enrolled,
          .trained = trained,
          .vouched = std::min(evidence, enrolled + credit),
          .teachers = is_teacher ? teachers - 1 : teachers};
}

std::vector<Match> Matcher::rank(const VectorView& embedding, const RankOptions& options) const {
  const Query query = make_query(embedding);
  const bool use_trained = trained_ && !options.enrolled_only;
  const Space& space = use_trained ? *trained_ : enrolled_;
  const std::vector<float> cosines = space.prototypes.cosines(use_trained ? query.trained : query.enrolled);

  std::array<std::pair<float, std::size_t>, kShortList> best;
  best.fill({std::numeric_limits<float>::lowest(), 0});
  for (std::size_t row = 0; row < cosines.size(); ++row) {
    const auto [mean, deviation] = space.rows[row].impostors;
    const float standardized = (cosines[row] - mean) / deviation;
    if (standardized <= best.back().first) continue;
    best.back() = {standardized, row};
    for (std::size_t i = kShortList - 1; i > 0 && best[i].first > best[i - 1].first; --i)
      std::swap(best[i], best[i - 1]);
  }

  std::vector<Match> ranking;
  for (std::size_t i = 0; i < std::min(kShortList, cosines.size()); ++i)
    insert_match(ranking, match_row(query, best[i].second, options));
  ranking.resize(std::min(ranking.size(), kCandidates));
  return ranking;
}

Match Matcher::compare(const VectorView& embedding, const Person& person) const {
  const Query query = make_query(embedding);
  std::vector<Match> best;
  for (std::size_t row = 0; row < sources_.size(); ++row) {
    if (sources_[row].person == &person) insert_match(best, match_row(query, row, {}));
  }
  return best.at(0);
}

Matcher::Census Matcher::census() const {
  Census census{};
  for (const Source& source : sources_) ++census.at(source.teachers);
  return census;
}

Evidence Matcher::threshold(double false_accept_rate) const {
  return evidence_for_share(false_accept_rate / (static_cast<double>(sources_.size()) + kExtraPeople));
}

std::vector<Matcher::Measurement> Matcher::recalibrate(std::span<const Vector* const> unclaimed) {
  if (!trained_) return {};
  const Calibration& calibration = prior_->calibration;
  const float repeated = calibration.cosine(kRepeatedImpostor);
  CosineTable distinct(calibration.dimension);
  std::vector<Query> impostors;
  for (const Vector* embedding : unclaimed.first(std::min(unclaimed.size(), 4 * kMostImpostors))) {
    Query query = make_query(*embedding);
    if (std::ranges::any_of(distinct.cosines(query.trained), [&](float cosine) { return cosine > repeated; })) continue;
    distinct.push_back(query.trained);
    impostors.push_back(std::move(query));
    if (impostors.size() == kMostImpostors) break;
  }

  const float doubtful = calibration.cosine(kDoubtfulImpostor);
  std::vector<Measurement> measurements;
  for (std::size_t row = 0; row < sources_.size(); ++row) {
    if (sources_[row].person->learned.empty()) continue;
    ImpostorScores& expected = trained_->rows[row].impostors;
    ImpostorEstimate estimate(expected);
    for (const Query& impostor : impostors) {
      if (enrolled_.prototypes.cosine(impostor.enrolled, row) < doubtful)
        estimate.add(trained_->prototypes.cosine(impostor.trained, row));
    }
    if (strictness(estimate.result()) < strictness(expected) + kLeastRaise * expected.deviation) continue;
    expected = estimate.result();
    measurements.push_back({sources_[row].person, expected});
  }
  return measurements;
}

}  // namespace familiar::gallery
