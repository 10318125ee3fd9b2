// The people of a gallery, and the two steps in which they change.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "gallery/matcher.h"

namespace familiar::gallery {

/// A write takes two steps, so that it can be saved in between: it stages records, which no read sees, and a commit
/// then applies them or `discard` drops them. The matcher always describes the committed people.
class Roster {
 public:
  explicit Roster(std::shared_ptr<const Prior> prior);
  /// The matcher points into it.
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;

  [[nodiscard]] Index dimension() const { return prior_->calibration.dimension; }
  [[nodiscard]] const People& people() const { return people_; }
  /// Null if there is nobody of that name.
  [[nodiscard]] const Person* find(std::string_view name) const;
  /// Fails with `unknown-person`.
  [[nodiscard]] const Person& person(std::string_view name) const;
  /// Null if the sample is nobody's.
  [[nodiscard]] const Person* owner_of(SampleId id) const;

  /// Stages a whole record, new or in place of the one of its name, unless the two are equal. Fails with
  /// `limit-exceeded` if there is no room.
  void put(Person person);
  /// Stages that nobody has this name.
  void remove(std::string_view name);
  /// Stages that everyone is removed.
  void remove_all();
  /// Stages the records of another gallery, each `merged` with the one of its name. A sample has one owner: if its id
  /// is here under another name, as after a rename, it stays there, and a record with no enrolled sample left is
  /// skipped.
  void merge(std::vector<Person> incoming);

  [[nodiscard]] const Change& staged() const { return staged_; }
  void discard();

 protected:
  [[nodiscard]] const std::shared_ptr<const Prior>& prior() const { return prior_; }
  [[nodiscard]] const Matcher& matcher() const { return matcher_; }

  /// Applies the staged change. It refits the matcher only if the metric changes. Returns the records of the people
  /// who are gone, and not just renamed.
  std::vector<Person> apply();

 private:
  [[nodiscard]] bool will_exist(std::string_view name) const;

  std::shared_ptr<const Prior> prior_;
  People people_;
  Matcher matcher_;
  Change staged_;
  /// How many more people there are once the staged change is applied.
  std::ptrdiff_t growth_ = 0;
};

}  // namespace familiar::gallery
