// The operations of a gallery.
#include "gallery/gallery.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/error.h"

namespace familiar::gallery {
namespace {

/// A photo less like a person than this is someone else's. Three in a thousand of their own photos are, and all but six
/// in a thousand of other people's.
constexpr Evidence kSomeoneElse = 2.5F;
/// A face in the pool this like any sample of a forgotten person goes with them. That errs on the side of deleting.
constexpr Evidence kResemblance = 3;

std::shared_ptr<const Prior> checked(Prior prior) {
  validate(prior.calibration);
  for (Matrix& faces : prior.generic_people) {
    for (auto face : faces.rowwise()) face = unit_embedding(face, prior.calibration.dimension);
  }
  return std::make_shared<const Prior>(std::move(prior));
}

void normalize(Observation& face, Index dimension) {
  face.embedding = unit_embedding(face.embedding, dimension);
  require(face.quality >= 0 && face.quality <= 1, "A quality score is ", face.quality, ", but must be from 0 to 1.");
}

/// Takes a learned sample from `person`, who has it.
Sample take_learned(Person& person, SampleId id) {
  const auto place = std::ranges::find(person.learned, id, &Sample::id);
  Sample sample = std::move(*place);
  person.learned.erase(place);
  if (person.learned.empty()) person.impostors = {};
  return sample;
}

std::unordered_set<SampleId> sample_ids(const People& people) {
  std::unordered_set<SampleId> ids;
  for (const auto& [name, person] : people) {
    for (const Sample* sample : samples_of(person)) ids.insert(sample->id);
  }
  return ids;
}

using FacesById = std::unordered_map<SampleId, const PooledFace*>;

/// Gives `person` those new samples of the lesson that are still free, and lists them in the report.
void teach(Person& person, const Lesson& lesson, const FacesById& free_faces, double now, TrainingReport& report) {
  for (const Proposal* proposal : lesson.learned) {
    const auto entry = free_faces.find(proposal->face->id());
    if (entry == free_faces.end() || person.learned.size() == kMaxLearnedPerPerson) continue;
    const PooledFace& face = *entry->second;
    if (face.is_rejected_for(person)) continue;
    person.learned.push_back({face.id(), now, face.embedding()});
    report.learned.push_back({face.id(), person.name, proposal->match.evidence});
  }
  person.impostors = person.learned.empty() ? ImpostorScores() : lesson.person->impostors;
}

}  // namespace

Gallery::Gallery(Prior prior, const GalleryOptions& options)
    : Roster(checked(std::move(prior))),
      false_accept_rate_(options.false_accept_rate),
      random_(options.seed),
      pool_(this->prior(), options.pool_size) {
  require(false_accept_rate_ >= 1e-9 && false_accept_rate_ < 1, "falseAcceptRate is ", false_accept_rate_,
          ", but must be at least 1e-9 and less than 1.");
  require(options.pool_size >= 1 && options.pool_size <= kMaxPoolSize, "maxUnlabeled must be from 1 to ", kMaxPoolSize,
          ".");
}

SampleId Gallery::new_id() { return random_() % kMaxSampleId + 1; }

std::vector<Decision> Gallery::decide(std::vector<Observation> faces, bool enrolled_only) const {
  for (Observation& face : faces) normalize(face, dimension());
  return gallery::decide(matcher(), faces, threshold(), enrolled_only);
}

std::optional<Match> Gallery::best_match(const Vector& embedding) const {
  const std::vector<Match> ranking = matcher().rank(embedding);
  if (ranking.empty() || ranking.front().vouched <= threshold()) return std::nullopt;
  return ranking.front();
}

void Gallery::check_identity(const std::string& name, const Observation& face) const {
  if (face.is_hopeless() || !face.problems.empty()) {
    fail("low-quality", "The face is too poor to enrol (", face.problems.empty() ? "low score" : face.problems,
         "). Use a better photo, or set force.");
  }
  if (const std::optional<Match> match = best_match(face.embedding); match && match->person->name != name) {
    fail("already-enrolled", "This face is already enrolled as \"", match->person->name,
         "\". If it is someone else, set force.");
  }
  if (const Person* known = find(name);
      known != nullptr && matcher().compare(face.embedding, *known).evidence < kSomeoneElse)
    fail("different-person", "This face does not look like \"", name, "\". If it is them, set force.");
}

SampleId Gallery::enroll(const std::string& name, Observation face, const EnrollOptions& options) {
  normalize(face, dimension());
  if (!options.force) check_identity(name, face);
  const Person* known = find(name);
  Person person = known ? *known : Person{.name = name, .enrolled = {}, .learned = {}, .impostors = {}};
  if (options.metadata) person.metadata = *options.metadata;

  // A face from the pool keeps its id, unless someone else is enrolled with it.
  const PooledFace* pooled = face.sample_id == 0 ? nullptr : pool_.find(face.sample_id);
  const Person* owner = pooled ? owner_of(face.sample_id) : nullptr;
  const bool keeps_id = pooled != nullptr && pooled->embedding() == face.embedding &&
                        (owner == nullptr || owner == known || contains(owner->learned, face.sample_id));
  const SampleId id = keeps_id ? face.sample_id : new_id();
  if (contains(person.learned, id)) {
    take_learned(person, id);
  } else if (owner != nullptr && contains(owner->learned, id)) {
    Person mistaken = *owner;
    take_learned(mistaken, id);
    put(std::move(mistaken));
  }
  if (!contains(person.enrolled, id)) person.enrolled.push_back({id, options.now, std::move(face.embedding)});
  put(std::move(person));
  return id;
}

const Person& Gallery::sample_owner(SampleId id) const {
  const Person* owner = owner_of(id);
  if (!owner) fail("unknown-sample", "Nobody has a sample with the id ", id, ".");
  return *owner;
}

void Gallery::confirm(SampleId id) {
  Person person = sample_owner(id);
  if (!contains(person.learned, id)) return;
  insert_by_age(person.enrolled, take_learned(person, id));
  put(std::move(person));
}

void Gallery::reject(SampleId id) {
  Person person = sample_owner(id);
  if (!contains(person.learned, id)) fail("unknown-sample", "The sample ", id, " was enrolled, not learned.");
  take_learned(person, id);
  put(std::move(person));
  staged_rejection_ = id;
}

void Gallery::unlearn(std::string_view name) {
  const Person& before = person(name);
  put({.name = before.name, .metadata = before.metadata, .enrolled = before.enrolled, .learned = {}, .impostors = {}});
}

void Gallery::unlearn_all() {
  for (const auto& [name, person] : people()) unlearn(name);
}

void Gallery::forget(std::string_view name) { remove(person(name).name); }

void Gallery::forget_all() {
  remove_all();
  staged_clearing_ = true;
}

void Gallery::rename(std::string_view from, const std::string& to) {
  Person renamed = person(from);
  if (from == to) return;
  if (find(to)) fail("name-taken", "Someone is already enrolled as \"", to, "\".");
  renamed.name = to;
  remove(from);
  put(std::move(renamed));
}

void Gallery::set_metadata(std::string_view name, std::string metadata) {
  Person changed = person(name);
  changed.metadata = std::move(metadata);
  put(std::move(changed));
}

void Gallery::commit() {
  if (std::exchange(staged_clearing_, false)) pool_.clear();
  if (const SampleId id = std::exchange(staged_rejection_, 0); id != 0) {
    const Person& owner = sample_owner(id);
    pool_.reject(*std::ranges::find(owner.learned, id, &Sample::id), owner);
  }
  for (const Person& gone : apply()) {
    std::vector<const PooledFace*> theirs = pool_.resembling(gone, kResemblance);
    std::erase_if(theirs, [&](const PooledFace* face) { return is_someone_elses(*face, gone); });
    pool_.drop(theirs);
  }
}

bool Gallery::is_someone_elses(const PooledFace& face, const Person& gone) const {
  const std::optional<Match> match = best_match(face.embedding());
  if (!match) return false;
  const Vector centered = calibration().centered(face.embedding());
  const float likeness = std::min(calibration().cosine(match->evidence), calibration().duplicate_cosine());
  return std::ranges::none_of(samples_of(gone), [&](const Sample* sample) {
    return calibration().centered(sample->embedding).dot(centered) > likeness;
  });
}

void Gallery::discard() {
  Roster::discard();
  staged_rejection_ = 0;
  staged_clearing_ = false;
}

std::vector<SampleId> Gallery::add_unlabeled(std::vector<Observation> faces) {
  for (Observation& face : faces) normalize(face, dimension());
  ++pictures_;
  std::vector<SampleId> ids;
  for (Observation& face : faces) {
    face.sample_id = ids.emplace_back(new_id());
    face.previous_name.clear();
    pool_.add(std::move(face), pictures_);
  }
  return ids;
}

std::vector<const PooledFace*> Gallery::unlabeled() const {
  const std::unordered_set<SampleId> owned = sample_ids(people());
  std::vector<const PooledFace*> faces = pool_.faces();
  std::erase_if(faces, [&](const PooledFace* face) { return owned.contains(face->id()); });
  return faces;
}

std::unique_ptr<Training> Gallery::start_training(Labeler labeler) const {
  return std::make_unique<Training>(prior(), people(), pool_, false_accept_rate_, labeler);
}

const Person* Gallery::successor(const Person& person) const {
  const SampleId id = person.enrolled.front().id;
  const Person* namesake = find(person.name);
  return namesake && contains(namesake->enrolled, id) ? namesake : owner_of(id);
}

TrainingReport Gallery::learn(const Training& training, double now) {
  TrainingReport report;
  report.rounds = training.rounds();
  // The faces that can still be given to someone.
  FacesById free_faces;
  for (const PooledFace* face : unlabeled()) free_faces[face->id()] = face;

  // A face can pass from one person to another, so all withdrawals come first.
  const std::vector<Lesson> lessons = training.lessons();
  std::vector<std::pair<const Lesson*, Person>> pupils;
  for (const Lesson& lesson : lessons) {
    const Person* present = successor(*lesson.person);
    if (!present) continue;
    Person& person = pupils.emplace_back(&lesson, *present).second;
    for (const SampleId id : lesson.withdrawn) {
      if (!contains(person.learned, id)) continue;
      take_learned(person, id);
      if (const PooledFace* face = pool_.find(id)) free_faces[id] = face;
      report.withdrawn.push_back({id, person.name});
    }
  }
  for (auto& [lesson, person] : pupils) {
    teach(person, *lesson, free_faces, now, report);
    put(std::move(person));
  }

  for (const Proposal* proposal : training.refused()) {
    if (!free_faces.contains(proposal->face->id())) continue;
    const Person* nearest = proposal->match.person ? successor(*proposal->match.person) : nullptr;
    report.refused.push_back(
        {proposal->face->id(), nearest ? nearest->name : "", proposal->match.evidence, proposal->refusal});
  }
  return report;
}

std::unique_ptr<Grouping> Gallery::start_grouping() const {
  const std::unordered_set<SampleId> owned = sample_ids(people());
  std::vector<const PooledFace*> faces = pool_.faces();
  std::unordered_set<std::uint64_t> claimed_tracks;
  std::erase_if(faces, [&](const PooledFace* face) {
    if (face->observation.is_hopeless()) return true;
    const std::optional<Match> match = best_match(face->embedding());
    const bool is_named = match && !face->is_rejected_for(*match->person);
    if (!is_named && !owned.contains(face->id())) return false;
    if (face->observation.track != 0) claimed_tracks.insert(face->observation.track);
    return true;
  });
  std::erase_if(faces, [&](const PooledFace* face) { return claimed_tracks.contains(face->observation.track); });
  return std::make_unique<Grouping>(prior(), faces);
}

}  // namespace familiar::gallery
