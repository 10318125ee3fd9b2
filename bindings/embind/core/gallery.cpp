// Binds the gallery. Its records and reports cross as plain objects in the shapes of the package's public types.
#include "gallery/gallery.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "embind/boundary.h"

namespace familiar::bindings {
namespace {

using emscripten::val;
using gallery::Calibration;
using gallery::Gallery;
using gallery::Grouping;
using gallery::Observation;
using gallery::Person;
using gallery::SampleId;
using gallery::Training;
using gallery::TrainingReport;

// In the order of `Status` and `Refusal`.
constexpr std::array kStatuses = {"match", "uncertain", "unknown", "low-quality"};
constexpr std::array kRefusals = {"low-quality",  "low-score", "ambiguous", "unanchored",
                                  "inconsistent", "rejected",  "redundant"};

/// An object literal.
val object_of(std::initializer_list<std::pair<const char*, val>> fields) {
  val object = val::object();
  for (const auto& [key, value] : fields) object.set(key, value);
  return object;
}

template <typename Items, typename Convert>
val array_of(const Items& items, const Convert& convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", val(convert(item)));
  return array;
}

template <typename Convert>
auto vector_of(const val& array, const Convert& convert) {
  std::vector<decltype(convert(array))> items(array["length"].as<unsigned>());
  for (unsigned i = 0; i < items.size(); ++i) items[i] = convert(array[i]);
  return items;
}

/// The package has checked that `number` is a safe integer and not negative.
std::uint64_t to_id(double number) { return static_cast<std::uint64_t>(number); }
val from_id(SampleId id) { return val(static_cast<double>(id)); }
val from_ids(const std::vector<SampleId>& ids) { return array_of(ids, from_id); }

Vector to_vector(const val& floats) {
  const Float32Array array(floats);
  Vector vector(array.size());
  array.copy_to({vector.data(), array.size()});
  return vector;
}

/// From an array of `Float32Array`s.
Matrix to_matrix(const val& vectors) {
  const std::vector<Vector> rows = vector_of(vectors, to_vector);
  Matrix matrix(rows.size(), rows.empty() ? 0 : rows.front().size());
  for (Index row = 0; row < matrix.rows(); ++row) matrix.row(row) = gallery::unit_embedding(rows[row], matrix.cols());
  return matrix;
}

Observation to_observation(const val& face) {
  return {.embedding = to_vector(face["embedding"]),
          .quality = face["quality"].as<float>(),
          .problems = face["problems"].as<std::string>(),
          .previous_name = face["previousName"].as<std::string>(),
          .track = to_id(face["track"].as<double>()),
          .sample_id = to_id(face["sampleId"].as<double>())};
}

Calibration to_calibration(const val& given) {
  const Vector center = to_vector(given["center"]);
  return {.dimension = center.size(),
          .center = center,
          .strangers = {given["mean"].as<float>(), given["deviation"].as<float>()},
          .tail = given["tail"].as<float>(),
          .same_person = given["samePerson"].as<float>()};
}

val from_calibration(const Calibration& calibration) {
  Vector center = calibration.center;
  if (center.size() == 0) center.setZero(calibration.dimension);
  return object_of({{"center", array_of(center, [](float value) { return value; })},
                    {"mean", val(calibration.strangers.mean)},
                    {"deviation", val(calibration.strangers.deviation)},
                    {"tail", val(calibration.tail)},
                    {"samePerson", val(calibration.same_person)}});
}

val calibrate(const val& vectors, const Int32Array& labels) {
  return from_calibration(gallery::calibrate(to_matrix(vectors), labels.to_vector()));
}

std::unique_ptr<Gallery> create_gallery(const val& given) {
  gallery::Prior prior{.calibration = {}, .generic_people = vector_of(given["genericPeople"], to_matrix)};
  if (const val calibration = given["calibration"]; !calibration.isUndefined())
    prior.calibration = to_calibration(calibration);
  gallery::GalleryOptions options{.seed = to_id(given["seed"].as<double>())};
  if (const val rate = given["falseAcceptRate"]; !rate.isUndefined()) options.false_accept_rate = rate.as<double>();
  if (const val size = given["maxUnlabeled"]; !size.isUndefined())
    options.pool_size = std::min<std::uint64_t>(to_id(size.as<double>()), gallery::kMaxPoolSize + 1);
  return std::make_unique<Gallery>(std::move(prior), options);
}

val calibration_of(Gallery& gallery) { return from_calibration(gallery.calibration()); }

val decide(Gallery& gallery, const val& faces, bool enrolled_only) {
  return array_of(
      gallery.decide(vector_of(faces, to_observation), enrolled_only), [&](const gallery::Decision& decision) {
        const val candidates = array_of(decision.candidates, [&](const gallery::Match& match) {
          return object_of(
              {{"name", val(match.person->name)}, {"score", val(gallery.calibration().cosine(match.evidence))}});
        });
        return object_of({{"status", val(kStatuses.at(static_cast<std::size_t>(decision.status)))},
                          {"name", decision.status == gallery::Status::kMatch ? candidates[0]["name"] : val::null()},
                          {"candidates", candidates}});
      });
}

/// With the metadata still as JSON.
val list_people(Gallery& gallery) {
  return array_of(gallery.people(), [](const auto& entry) {
    const Person& person = entry.second;
    return object_of({{"name", val(person.name)},
                      {"enrolled", val(person.enrolled.size())},
                      {"learned", val(person.learned.size())},
                      {"metadata", val(person.metadata)},
                      {"enrolledAt", val(person.enrolled.front().added_at)},
                      {"learnedAt", person.learned.empty() ? val::null() : val(person.learned.back().added_at)}});
  });
}

val list_samples(Gallery& gallery, const std::string& name) {
  const Person& person = gallery.person(name);
  return array_of(gallery::samples_of(person), [&](const gallery::Sample* sample) {
    return object_of({{"id", from_id(sample->id)},
                      {"kind", val(gallery::contains(person.learned, sample->id) ? "learned" : "enrolled")},
                      {"addedAt", val(sample->added_at)}});
  });
}

val enroll(Gallery& gallery, const std::string& name, const val& face, const val& given) {
  gallery::EnrollOptions options{.now = given["now"].as<double>(), .force = given["force"].isTrue()};
  if (const val metadata = given["metadata"]; !metadata.isUndefined()) options.metadata = metadata.as<std::string>();
  return from_id(gallery.enroll(name, to_observation(face), options));
}

val add_unlabeled(Gallery& gallery, const val& faces) {
  return from_ids(gallery.add_unlabeled(vector_of(faces, to_observation)));
}

val list_unlabeled(Gallery& gallery) {
  return array_of(gallery.unlabeled(), [](const gallery::PooledFace* face) { return from_id(face->id()); });
}

val learn(Gallery& gallery, const Training& training, double now) {
  const TrainingReport report = gallery.learn(training, now);
  const auto named = [](const TrainingReport::Entry& entry) {
    return object_of({{"id", from_id(entry.id)}, {"name", entry.name.empty() ? val::null() : val(entry.name)}});
  };
  const auto explained = [&](const TrainingReport::Entry& entry) {
    val object = named(entry);
    if (entry.refusal) {
      object.set("reason", val(kRefusals.at(static_cast<std::size_t>(*entry.refusal))));
    } else {
      object.set("score", val(gallery.calibration().cosine(entry.evidence)));
    }
    return object;
  };
  return object_of({{"learned", array_of(report.learned, explained)},
                    {"withdrawn", array_of(report.withdrawn, named)},
                    {"refused", array_of(report.refused, explained)},
                    {"rounds", val(report.rounds)}});
}

val take_dropped(Gallery& gallery) { return from_ids(gallery.take_dropped()); }
void confirm(Gallery& gallery, double id) { gallery.confirm(to_id(id)); }
void reject(Gallery& gallery, double id) { gallery.reject(to_id(id)); }
void unlearn(Gallery& gallery, const std::string& name) { gallery.unlearn(name); }
void unlearn_all(Gallery& gallery) { gallery.unlearn_all(); }
void forget(Gallery& gallery, const std::string& name) { gallery.forget(name); }
void forget_all(Gallery& gallery) { gallery.forget_all(); }
void rename(Gallery& gallery, const std::string& from, const std::string& to) { gallery.rename(from, to); }
void set_metadata(Gallery& gallery, const std::string& name, const std::string& json) {
  gallery.set_metadata(name, json);
}
void commit(Gallery& gallery) { gallery.commit(); }
void discard(Gallery& gallery) { gallery.discard(); }

std::unique_ptr<Training> start_training(Gallery& gallery, bool sda_src) {
  return gallery.start_training(sda_src ? gallery::Labeler::kSdaSrc : gallery::Labeler::kNearestMean);
}
std::unique_ptr<Grouping> start_grouping(Gallery& gallery) { return gallery.start_grouping(); }

template <typename Job>
bool advance(Job& job) {
  return job.advance();
}
double progress(Training& training) { return training.progress(); }
val groups(Grouping& grouping) { return array_of(grouping.groups(), from_ids); }

}  // namespace

EMSCRIPTEN_BINDINGS(gallery) {
  emscripten::class_<Training>("Training")
      .function("advance", guarded<advance<Training>>)
      .function("progress", guarded<progress>);
  emscripten::class_<Grouping>("Grouping")
      .function("advance", guarded<advance<Grouping>>)
      .function("groups", guarded<groups>);
  emscripten::class_<Gallery>("Gallery")
      .function("calibration", guarded<calibration_of>)
      .function("decide", guarded<decide>)
      .function("people", guarded<list_people>)
      .function("samples", guarded<list_samples>)
      .function("enroll", guarded<enroll>)
      .function("confirm", guarded<confirm>)
      .function("reject", guarded<reject>)
      .function("unlearn", guarded<unlearn>)
      .function("unlearnAll", guarded<unlearn_all>)
      .function("forget", guarded<forget>)
      .function("forgetAll", guarded<forget_all>)
      .function("rename", guarded<rename>)
      .function("setMetadata", guarded<set_metadata>)
      .function("commit", guarded<commit>)
      .function("discard", guarded<discard>)
      .function("addUnlabeled", guarded<add_unlabeled>)
      .function("unlabeled", guarded<list_unlabeled>)
      .function("takeDropped", guarded<take_dropped>)
      .function("startTraining", guarded<start_training>)
      .function("learn", guarded<learn>)
      .function("startGrouping", guarded<start_grouping>);
  emscripten::function("createGallery", guarded<create_gallery>);
  emscripten::function("calibrate", guarded<calibrate>);
}

}  // namespace familiar::bindings
