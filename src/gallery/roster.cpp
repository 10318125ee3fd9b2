// Stages and applies changes to a gallery's people.
#include "gallery/roster.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/error.h"

namespace familiar::gallery {
namespace {

/// Taking one person out of the matcher scans it. For more than this many, building it anew is quicker.
constexpr std::size_t kMostSingleUpdates = 256;

}  // namespace

Roster::Roster(std::shared_ptr<const Prior> prior) : prior_(std::move(prior)), matcher_(prior_, people_) {}

const Person* Roster::find(std::string_view name) const {
  const auto entry = people_.find(name);
  return entry == people_.end() ? nullptr : &entry->second;
}

const Person& Roster::person(std::string_view name) const {
  const Person* found = find(name);
  if (!found) fail("unknown-person", "Nobody is enrolled as \"", name, "\".");
  return *found;
}

const Person* Roster::owner_of(SampleId id) const {
  for (const auto& [name, person] : people_) {
    if (contains(person.enrolled, id) || contains(person.learned, id)) return &person;
  }
  return nullptr;
}

bool Roster::will_exist(std::string_view name) const {
  const auto entry = staged_.find(name);
  return entry == staged_.end() ? people_.contains(name) : entry->second.has_value();
}

void Roster::put(Person person) {
  validate(person, dimension(), "invalid-argument");
  if (!will_exist(person.name)) {
    if (people_.size() + growth_ >= kMaxPeople)
      fail("limit-exceeded", "A gallery holds at most ", kMaxPeople, " people.");
    ++growth_;
  }
  if (const Person* present = find(person.name); present && *present == person) {
    staged_.erase(person.name);
    return;
  }
  std::optional<Person>& entry = staged_[person.name];
  entry = std::move(person);
}

void Roster::remove(std::string_view name) {
  if (!will_exist(name)) return;
  --growth_;
  staged_[std::string(name)].reset();
}

void Roster::remove_all() {
  discard();
  for (const auto& [name, person] : people_) remove(name);
}

void Roster::merge(std::vector<Person> incoming) {
  std::unordered_map<SampleId, const Person*> owners;
  for (const auto& [name, person] : people_) {
    for (const Sample* sample : samples_of(person)) owners[sample->id] = &person;
  }
  for (Person& person : incoming) {
    const Person* present = find(person.name);
    const auto is_taken = [&](const Sample& sample) {
      const auto owner = owners.find(sample.id);
      return owner != owners.end() && owner->second != present;
    };
    std::erase_if(person.enrolled, is_taken);
    std::erase_if(person.learned, is_taken);
    if (!person.enrolled.empty()) put(present ? merged(*present, person) : std::move(person));
  }
}

void Roster::discard() {
  staged_.clear();
  growth_ = 0;
}

std::vector<Person> Roster::apply() {
  bool refit = staged_.size() > kMostSingleUpdates;
  std::unordered_set<SampleId> staying;
  for (const auto& [name, after] : staged_) {
    refit = refit || Metric::is_changed_by(find(name), after ? &*after : nullptr);
    if (!after) continue;
    for (const Sample& sample : after->enrolled) staying.insert(sample.id);
  }

  std::vector<Person> gone;
  for (auto& [name, after] : staged_) {
    if (const auto before = people_.find(name); before != people_.end()) {
      if (!refit) matcher_.remove(before->second);
      if (!staying.contains(before->second.enrolled.front().id)) gone.push_back(std::move(before->second));
      people_.erase(before);
    }
    if (!after) continue;
    const Person& person = people_[name] = *std::move(after);
    if (!refit) matcher_.add(person);
  }
  discard();
  if (refit) matcher_ = Matcher(prior_, people_);
  return gone;
}

}  // namespace familiar::gallery
