// Binds the gallery file format, for export, import and storage.
#include "gallery/format.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "embind/boundary.h"
#include "gallery/gallery.h"

namespace familiar::bindings {
namespace {

using emscripten::val;
using gallery::Gallery;
using gallery::Person;

using NamedFiles = List<std::pair<std::string, Uint8Array>>;
using NamedMetadata = List<std::pair<std::string, std::string>>;

void push_pair(val& pairs, const std::string& name, const val& value) {
  val pair = val::array();
  pair.call<void>("push", val(name), value);
  pairs.call<void>("push", pair);
}

Uint8Array file_of(const Gallery& gallery, const std::string& embedder, std::span<const Person* const> people) {
  return Uint8Array(ByteView(gallery::write_file({embedder, gallery.dimension()}, people)));
}

Uint8Array everyone_as_file(const Gallery& gallery, const std::string& embedder) {
  std::vector<const Person*> people;
  for (const auto& [name, person] : gallery.people()) people.push_back(&person);
  return file_of(gallery, embedder, people);
}

Uint8Array person_as_file(const Gallery& gallery, const std::string& embedder, const std::string& name) {
  return file_of(gallery, embedder, std::array{&gallery.person(name)});
}

/// For each name that the staged change touches, a file of that person, or null if they are removed.
NamedFiles staged_as_files(const Gallery& gallery, const std::string& embedder) {
  NamedFiles files(val::array());
  for (const auto& [name, person] : gallery.staged())
    push_pair(files, name, person ? val(file_of(gallery, embedder, std::array{&*person})) : val::null());
  return files;
}

/// Stages the people of a file, merged with those of their names or in their place. Returns their names and metadata.
NamedMetadata stage_file(Gallery& gallery, const std::string& embedder, const Uint8Array& file, bool merge) {
  std::vector<Person> people = gallery::read_file({embedder, gallery.dimension()}, file.to_vector());
  NamedMetadata listed(val::array());
  for (const Person& person : people) push_pair(listed, person.name, val(person.metadata));
  if (merge) {
    gallery.merge(std::move(people));
  } else {
    for (Person& person : people) gallery.put(std::move(person));
  }
  return listed;
}

void stage_removal(Gallery& gallery, const std::string& name) { gallery.remove(name); }

void stage_removal_of_all(Gallery& gallery) { gallery.remove_all(); }

}  // namespace

EMSCRIPTEN_BINDINGS(format) {
  emscripten::register_type<NamedFiles>("[name: string, file: Uint8Array | null][]");
  emscripten::register_type<NamedMetadata>("[name: string, metadata: string][]");
  emscripten::function("everyoneAsFile", guarded<everyone_as_file>);
  emscripten::function("personAsFile", guarded<person_as_file>);
  emscripten::function("stagedAsFiles", guarded<staged_as_files>);
  emscripten::function("stageFile", guarded<stage_file>);
  emscripten::function("stageRemoval", guarded<stage_removal>);
  emscripten::function("stageRemovalOfAll", guarded<stage_removal_of_all>);
}

}  // namespace familiar::bindings
