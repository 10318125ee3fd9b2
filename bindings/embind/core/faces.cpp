// Binds the face pipeline and the tracker. Results leave in the pixels of the caller's picture.
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "embind/boundary.h"
#include "embind/strips.h"
#include "face/pipeline.h"
#include "face/tracker.h"
#include "gallery/gallery.h"
#include "image/intake.h"

namespace familiar::bindings {
namespace {

/// The networks and the picture that they work on.
struct FacePipeline {
  face::Pipeline pipeline;
  image::Intake intake;
  face::Serials serials;
};

/// The fields from `track` on are set only by a tracker.
struct Sighting {
  /// The box's x, y, width and height, then x and y of each landmark.
  Float32Array geometry;
  float quality = 0;
  List<std::string> problems;
  Float32Array embedding;
  double track = 0;
  double stretch = 0;
  Float32Array evidence;
  bool keep = false;
};

std::unique_ptr<FacePipeline> create_pipeline(nn::Network& short_range, nn::Network& full_range, nn::Network& mesh,
                                              nn::Network& embedder) {
  return std::make_unique<FacePipeline>(
      face::Pipeline(std::move(short_range), std::move(full_range), std::move(mesh), std::move(embedder)));
}

std::string embedder_identity(FacePipeline& self) { return self.pipeline.embedder.identity(); }
int embedding_dimension(FacePipeline& self) { return self.pipeline.embedder.dimension(); }

void begin_picture(FacePipeline& self, double width, double height) { self.intake.begin(width, height); }

void add_strip(FacePipeline& self, const Uint8Array& rows, bool bgra) { receive_strip(self.intake, rows, bgra); }

using MinFaceSize = std::optional<double>;

face::FindOptions checked(MinFaceSize min_face_size) {
  face::FindOptions options;
  options.min_face_size = static_cast<float>(min_face_size.value_or(options.min_face_size));
  validate(options);
  return options;
}

void check_min_face_size(MinFaceSize size) { checked(size); }

face::FindOptions find_options(const image::Intake& intake, MinFaceSize min_face_size, bool any_orientation) {
  return {checked(min_face_size).min_face_size / static_cast<float>(intake.reduction()), any_orientation};
}

Sighting sighting_of(const face::Face& face, const image::Intake& intake) {
  const image::Box box = intersection(face.shape.box, intake.picture().box());
  std::vector<float> geometry{box.x, box.y, box.width, box.height};
  for (const image::Point point : face.shape.landmarks) geometry.insert(geometry.end(), {point.x, point.y});
  for (float& value : geometry) value *= static_cast<float>(intake.reduction());
  Sighting sighting;
  sighting.geometry = Float32Array(geometry);
  sighting.quality = face.quality.score;
  sighting.problems = List(face.quality.problems);
  sighting.embedding = Float32Array(face.embedding);
  return sighting;
}

List<Sighting> describe_picture(FacePipeline& self, MinFaceSize min_face_size, bool any_orientation, bool mirrored) {
  const face::FindOptions options = find_options(self.intake, min_face_size, any_orientation);
  std::vector<Sighting> sightings;
  for (const face::Face& face : self.pipeline.describe(self.intake.picture(), options, mirrored))
    sightings.push_back(sighting_of(face, self.intake));
  return List(sightings);
}

std::unique_ptr<face::Tracker> create_tracker(FacePipeline& self, const gallery::Gallery& gallery) {
  const gallery::Calibration& calibration = gallery.calibration();
  const float centered = calibration.cosine(gallery::evidence_for_share(1e-3));
  // The calibration's cosines are taken without the center, which all embeddings share. The tracker's include it.
  const float shared = calibration.center.squaredNorm();
  return std::make_unique<face::Tracker>(self.pipeline, self.serials, face::Likeness{shared + (1 - shared) * centered});
}

List<Sighting> track_picture(FacePipeline& self, face::Tracker& tracker, MinFaceSize min_face_size,
                             bool any_orientation, double time_ms, bool learn) {
  const face::FrameOptions options{find_options(self.intake, min_face_size, any_orientation), time_ms, learn};
  std::vector<Sighting> sightings;
  for (const face::Track& track : tracker.step(self.intake.picture(), options)) {
    Sighting& sighting = sightings.emplace_back(sighting_of(track.face, self.intake));
    sighting.track = track.id;
    sighting.stretch = track.stretch;
    sighting.evidence = Float32Array(track.evidence);
    sighting.keep = track.keep;
  }
  return List(sightings);
}

EMSCRIPTEN_BINDINGS(faces) {
  emscripten::value_object<Sighting>("Sighting")
      .field("geometry", &Sighting::geometry)
      .field("quality", &Sighting::quality)
      .field("problems", &Sighting::problems)
      .field("embedding", &Sighting::embedding)
      .field("track", &Sighting::track)
      .field("stretch", &Sighting::stretch)
      .field("evidence", &Sighting::evidence)
      .field("keep", &Sighting::keep);
  emscripten::register_type<List<Sighting>>("Sighting[]");

  emscripten::register_optional<double>();
  emscripten::class_<face::Tracker>("Tracker");
  emscripten::class_<FacePipeline>("FacePipeline")
      .function("embedderIdentity", guarded<embedder_identity>)
      .function("dimension", guarded<embedding_dimension>)
      .function("beginPicture", guarded<begin_picture>)
      .function("addStrip", guarded<add_strip>)
      .function("describe", guarded<describe_picture>)
      .function("createTracker", guarded<create_tracker>)
      .function("track", guarded<track_picture>);
  emscripten::function("createPipeline", guarded<create_pipeline>);
  emscripten::function("checkImageSize", guarded<image::check_size>);
  emscripten::function("checkMinFaceSize", guarded<check_min_face_size>);
}

}  // namespace
}  // namespace familiar::bindings
