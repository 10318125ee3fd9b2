// The learner: known people, the unlabelled pool, and every operation on them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gallery/records.h"

namespace familiar::gallery {

/// A write takes two steps, so that it can be saved in between: it stages records, which no read sees, and `commit`
/// then applies them or `discard` drops them.
class Gallery {
 public:
  [[nodiscard]] Index dimension() const;
  [[nodiscard]] const People& people() const;
  /// Fails with `unknown-person`.
  [[nodiscard]] const Person& person(std::string_view name) const;

  /// Stages a whole record, new or in place of the one of its name. Fails with `limit-exceeded` if there is no room.
  void put(Person person);
  /// Stages that nobody has this name. Unless they are `put` under another, `commit` drops their faces from the pool.
  void remove(std::string_view name);
  /// Stages that everyone is removed.
  void remove_all();
  /// Stages the records of another gallery, each `merged` with the one of its name. A sample has one owner: if its id
  /// is here under another name, as after a rename, it stays there, and a record with no enrolled sample left is
  /// skipped.
  void merge(std::vector<Person> incoming);

  [[nodiscard]] const Change& staged() const;
  void commit();
  void discard();
};

}  // namespace familiar::gallery
