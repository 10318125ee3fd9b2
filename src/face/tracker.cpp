// Locates a frame's faces, then decides which track each continues.
#include "face/tracker.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "face/vectors.h"

namespace familiar::face {
namespace {

// Each interval ends after so many frames or so much time, whichever is first: files play faster than their clock, and
// slow devices skip frames.
constexpr int kSearchFrames = 8;
constexpr double kSearchMs = 300;
constexpr int kEmbeddingFrames = 30;
constexpr double kEmbeddingMs = 1000;

constexpr double kCutMs = 2000;
constexpr double kAbsenceMs = 2000;
constexpr std::size_t kMostAbsent = 32;

// Cosines of appearances. Two people's are about 0.5 and reached 0.8 in one pose and light; one person's in
// consecutive frames are about 0.99.
constexpr float kSteadyAppearance = 0.92F;
constexpr float kEmbeddedAppearance = 0.88F;
// After a change this large, the mesh may have settled on half a face or on none.
constexpr float kLostAppearance = 0.7F;
// After a jump in appearance, only an embedding this close proves that it is no look-alike.
constexpr float kUnbrokenLikeness = 0.5F;

}  // namespace

Tracker::Tracker(Pipeline& pipeline, Serials& serials, Likeness likeness)
    : pipeline_(pipeline), serials_(serials), likeness_(likeness) {}

std::span<const Track> Tracker::step(image::View frame, const FrameOptions& options) {
  require(std::isfinite(options.time_ms), "timeMs is ", options.time_ms, ", but must be a finite number.");
  const double elapsed = options.time_ms - std::exchange(time_ms_, options.time_ms);
  const image::Box last_box = std::exchange(frame_box_, frame.box());
  const bool cut =
      elapsed < 0 || elapsed > kCutMs || last_box.width != frame_box_.width || last_box.height != frame_box_.height;

  std::vector<Sighting> sightings = locate(frame, options, cut);
  if (absent_.size() > kMostAbsent) absent_.erase(absent_.begin(), absent_.end() - kMostAbsent);
  for (Track& track : std::exchange(visible_, {})) absent_.push_back(std::move(track));
  std::erase_if(absent_, [&](const Track& track) { return std::abs(time_ms_ - track.seen_at_ms) > kAbsenceMs; });

  const auto show = [&](Track track, const Sighting& sighting) {
    track.face.shape = sighting.shape;
    track.last_appearance = sighting.appearance;
    track.seen_at_ms = time_ms_;
    visible_.push_back(std::move(track));
  };
  // Unchanged faces go first, so that no other face can claim their tracks.
  std::erase_if(sightings, [&](const Sighting& sighting) {
    const auto track = std::ranges::find(absent_, sighting.followed, &Track::id);
    if (track == absent_.end() || ++track->frames_since_embedding >= kEmbeddingFrames ||
        time_ms_ - track->embedded_at_ms >= kEmbeddingMs ||
        cosine(sighting.appearance, track->embedded_appearance) < kEmbeddedAppearance) {
      return false;
    }
    track->keep = false;
    show(take_absent(track - absent_.begin()), sighting);
    return true;
  });
  for (const Sighting& sighting : sightings) show(identify(frame, sighting, options), sighting);
  return visible_;
}

std::vector<Tracker::Sighting> Tracker::locate(image::View frame, const FrameOptions& options, bool cut) {
  std::vector<Shape> shapes;
  std::vector<Sighting> sightings;
  bool calm = !cut && !visible_.empty();
  for (const Track& track : std::span(visible_).first(cut ? 0 : visible_.size())) {
    const std::optional<Shape> shape = pipeline_.finder.follow(frame, track.face.shape.region);
    // Where people cross, two meshes end up on the face in front.
    if (!shape ||
        std::ranges::any_of(shapes, [&](const Shape& other) { return coincide(other.region, shape->region); })) {
      calm = false;
      continue;
    }
    const Appearance appearance = appearance_of(frame, shape->landmarks);
    const float steadiness = cosine(appearance, track.last_appearance);
    if (steadiness < kLostAppearance) {
      calm = false;
      continue;
    }
    shapes.push_back(*shape);
    sightings.push_back({*shape, appearance, steadiness >= kSteadyAppearance ? track.id : 0});
  }
  if (calm && ++frames_since_search_ < kSearchFrames && time_ms_ - searched_at_ms_ < kSearchMs) return sightings;

  frames_since_search_ = 0;
  searched_at_ms_ = time_ms_;
  FindOptions search = options.find;
  search.hurried = true;
  pipeline_.finder.find(frame, search, shapes);
  for (const Shape& shape : std::span(shapes).subspan(sightings.size()))
    sightings.push_back({shape, appearance_of(frame, shape.landmarks), 0});
  return sightings;
}

Track Tracker::identify(image::View frame, const Sighting& sighting, const FrameOptions& options) {
  Face face = pipeline_.embedder.describe(frame, sighting.shape);
  const auto best =
      std::ranges::max_element(absent_, {}, [&](const Track& track) { return track.claim(face, likeness_); });
  Track track;
  if (best != absent_.end() && best->claim(face, likeness_) >= 0) {
    track = take_absent(best - absent_.begin());
  } else {
    track.id = ++serials_.last_track;
  }
  const bool unbroken = track.id == sighting.followed ||
                        (track.stretch > 0 && likeness_(face.embedding, track.face.embedding) >= kUnbrokenLikeness);
  if (!unbroken) {
    track.stretch = ++serials_.last_stretch;
    track.evidence_weight = 0;
  }
  track.absorb(std::move(face));
  track.embedded_appearance = sighting.appearance;
  track.embedded_at_ms = time_ms_;
  track.frames_since_embedding = 0;
  track.keep = false;
  if (options.learn) track.consider_keeping(likeness_);
  return track;
}

Track Tracker::take_absent(std::size_t index) {
  Track track = std::move(absent_[index]);
  absent_.erase(absent_.begin() + static_cast<std::ptrdiff_t>(index));
  return track;
}

}  // namespace familiar::face
