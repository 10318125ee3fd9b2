// Steps through the rounds of self-training.
#include "gallery/training.h"

#include <algorithm>
#include <map>
#include <utility>

#include "gallery/selection.h"

namespace familiar::gallery {
namespace {

/// Clear faces settle in three or four rounds. Masked ones gain little after six, and never quite settle.
constexpr int kMostRounds = 9;
/// Until the metric has taken shape every masked face follows everyone, so audits wait for the labels to settle, or for
/// this round.
constexpr int kFirstForcedAudit = 7;
constexpr std::size_t kFacesPerStep = 32;

}  // namespace

Training::Training(std::shared_ptr<const Prior> prior, People people, const Pool& pool, double false_accept_rate,
                   Labeler labeler)
    : prior_(std::move(prior)),
      false_accept_rate_(false_accept_rate),
      people_(std::move(people)),
      guards_(prior_, false_accept_rate) {
  std::unordered_set<SampleId> pooled;
  for (const PooledFace* face : pool.faces()) {
    faces_.push_back(*face);
    pooled.insert(face->id());
  }
  for (const PooledFace& face : faces_) proposals_.push_back({.face = &face});

  for (auto& [name, person] : people_) {
    for (const Sample& sample : person.enrolled) enrolled_ids_.insert(sample.id);
    for (const Sample& sample : std::exchange(person.learned, {})) {
      if (pooled.contains(sample.id)) {
        earlier_.push_back({&person, {.id = sample.id, .added_at = sample.added_at, .embedding = {}}});
      } else {
        earlier_.push_back({&person, sample});
        person.learned.push_back(sample);
        holders_[sample.id] = &person;
      }
    }
    // The statistics last as long as a sample that they were measured with.
    if (person.learned.empty()) person.impostors = {};
  }
  if (labeler == Labeler::kSdaSrc && !people_.empty()) labeler_.emplace(prior_, people_, faces_);
}

bool Training::advance() {
  switch (step_) {
    case Step::kPrepare:
      if (!labeler_ || !labeler_->prepare()) step_ = Step::kRefit;
      break;
    case Step::kRefit:
      refit();
      step_ = is_last_refit_ ? Step::kDone : Step::kPropose;
      break;
    case Step::kPropose: {
      const std::size_t total = proposals_.size() + earlier_.size();
      for (const std::size_t end = std::min(scored_ + kFacesPerStep, total); scored_ < end; ++scored_) {
        if (scored_ < proposals_.size()) {
          propose(proposals_[scored_]);
        } else {
          review(earlier_[scored_ - proposals_.size()]);
        }
      }
      if (scored_ == total) step_ = Step::kJudge;
      break;
    }
    case Step::kJudge:
      ++rounds_;
      scored_ = 0;
      is_last_refit_ = !judge() || rounds_ == kMostRounds;
      step_ = Step::kRefit;
      break;
    case Step::kDone:
      break;
  }
  return step_ != Step::kDone;
}

double Training::progress() const {
  if (step_ == Step::kDone) return 1;
  const double of_round = static_cast<double>(scored_) / static_cast<double>(proposals_.size() + earlier_.size() + 1);
  return (rounds_ + of_round) / (kMostRounds + 1);
}

const Person* Training::holder_of(SampleId id) const {
  const auto holder = holders_.find(id);
  return holder == holders_.end() ? nullptr : holder->second;
}

void Training::refit() {
  matcher_.emplace(prior_, people_);
  threshold_ = matcher_->threshold(false_accept_rate_);

  std::vector<const Vector*> unclaimed;
  for (const Proposal& proposal : proposals_) {
    const bool is_claimed = !proposal.refusal || proposal.refusal == Refusal::kRedundant || proposal.on_proven_track;
    if (rounds_ > 0 && !is_claimed && !proposal.face->observation.is_hopeless())
      unclaimed.push_back(&proposal.face->embedding());
  }
  const std::vector<Matcher::Measurement> measurements = matcher_->recalibrate(unclaimed);
  if (!is_last_refit_) {
    if (labeler_) labeler_->fit(people_);
    return;
  }
  for (const auto& [measured, impostors] : measurements) {
    Person& person = people_.find(measured->name)->second;
    if (strictness(impostors) > strictness(person.impostors)) person.impostors = impostors;
  }
}

void Training::propose(Proposal& proposal) {
  const Vector& embedding = proposal.face->embedding();
  std::vector<Match> ranking = matcher_->rank(embedding, {.learned_by = holder_of(proposal.face->id())});
  if (ranking.empty()) return;
  guards_.choose(proposal, std::move(ranking));
  proposal.disputed = proposal.disputed || (labeler_ && labeler_->label(embedding) != proposal.match.person);
}

void Training::review(Earlier& earlier) {
  if (earlier.sample.embedding.size() == 0) return;
  const std::vector<Match> ranking =
      matcher_->rank(earlier.sample.embedding, {.learned_by = holder_of(earlier.sample.id)});
  earlier.refuted = ranking.front().person != earlier.person && ranking.front().evidence > threshold_;
}

bool Training::judge() {
  guards_.judge(proposals_, *matcher_);
  const bool changed = assign();
  if ((changed && rounds_ < kFirstForcedAudit) || !guards_.audit(proposals_, *matcher_)) return changed;
  guards_.judge(proposals_, *matcher_);
  return assign() || changed;
}

bool Training::assign() {
  std::map<const Person*, std::vector<Contender>> contenders;
  std::unordered_map<SampleId, const Person*> incumbents;
  for (const Earlier& earlier : earlier_) {
    incumbents[earlier.sample.id] = earlier.person;
    if (earlier.sample.embedding.size() > 0 && !earlier.refuted)
      contenders[earlier.person].push_back({earlier.sample.id, &earlier.sample.embedding, true});
  }
  for (const Proposal& proposal : proposals_) {
    const SampleId id = proposal.face->id();
    if (proposal.refusal || enrolled_ids_.contains(id)) continue;
    const Person* person = proposal.match.person;
    contenders[person].push_back({id, &proposal.face->embedding(), incumbents[id] == person});
  }

  std::unordered_map<SampleId, const Person*> holders;
  for (auto& [name, person] : people_) {
    person.learned.clear();
    const auto theirs = contenders.find(&person);
    if (theirs == contenders.end()) continue;
    for (const Contender& chosen : select_varied(theirs->second, person, prior_->calibration)) {
      person.learned.push_back({.id = chosen.id, .embedding = *chosen.embedding});
      holders[chosen.id] = &person;
    }
  }
  for (Proposal& proposal : proposals_) {
    if (!proposal.refusal && !holders.contains(proposal.face->id())) proposal.refusal = Refusal::kRedundant;
  }
  return std::exchange(holders_, holders) != holders;
}

std::vector<Lesson> Training::lessons() const {
  std::map<const Person*, Lesson> by_person;
  std::unordered_map<SampleId, const Person*> incumbents;
  for (const Earlier& earlier : earlier_) {
    incumbents[earlier.sample.id] = earlier.person;
    Lesson& lesson = by_person[earlier.person];
    if (holder_of(earlier.sample.id) != earlier.person) lesson.withdrawn.push_back(earlier.sample.id);
  }
  for (const Proposal& proposal : proposals_) {
    const Person* holder = holder_of(proposal.face->id());
    if (holder != nullptr && incumbents[proposal.face->id()] != holder) by_person[holder].learned.push_back(&proposal);
  }

  std::vector<Lesson> lessons;
  for (const auto& [name, person] : people_) {
    const auto lesson = by_person.find(&person);
    if (lesson == by_person.end()) continue;
    lessons.push_back(std::move(lesson->second));
    lessons.back().person = &person;
  }
  return lessons;
}

std::vector<const Proposal*> Training::refused() const {
  std::vector<const Proposal*> result;
  for (const Proposal& proposal : proposals_) {
    if (proposal.refusal && !enrolled_ids_.contains(proposal.face->id())) result.push_back(&proposal);
  }
  return result;
}

}  // namespace familiar::gallery
