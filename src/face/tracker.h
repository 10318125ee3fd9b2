// Follows the faces of one video with the mesh, and detects and embeds only when something may have changed.
#pragma once

#include <span>
#include <vector>

#include "face/pipeline.h"
#include "face/track.h"

namespace familiar::face {

struct FrameOptions {
  FindOptions find;
  /// Any clock will do. A step back, or a long one forward, counts as a cut.
  double time_ms = 0;
  /// Lets tracks set `keep`.
  bool learn = false;
};

/// A position never vouches for who someone is. A face stays on its track unembedded only while it looks as it did
/// when it was last embedded; otherwise it is embedded, and goes to the track whose evidence it matches, or to a new
/// one.
class Tracker {
 public:
  /// `pipeline` and `serials` outlive the tracker.
  Tracker(Pipeline& pipeline, Serials& serials, Likeness likeness);

  /// The tracks that `frame` shows, valid until the next call.
  std::span<const Track> step(image::View frame, const FrameOptions& options);

 private:
  /// A face of the current frame.
  struct Sighting {
    Shape shape;
    Appearance appearance;
    /// The id of the track that the mesh followed here with no jump in appearance, or 0.
    double followed;
  };

  std::vector<Sighting> locate(image::View frame, const FrameOptions& options, bool cut);
  Track identify(image::View frame, const Sighting& sighting, const FrameOptions& options);
  Track take_absent(std::size_t index);

  Pipeline& pipeline_;
  Serials& serials_;
  Likeness likeness_;
  std::vector<Track> visible_;
  /// Recently lost, oldest first. During a step it also holds those that are not yet found again.
  std::vector<Track> absent_;
  image::Box frame_box_;
  double time_ms_ = 0;
  double searched_at_ms_ = 0;
  int frames_since_search_ = 0;
};

}  // namespace familiar::face
