// The learner: known people, the unlabelled pool, and every operation on them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gallery/decision.h"
#include "gallery/grouping.h"
#include "gallery/pool.h"
#include "gallery/roster.h"
#include "gallery/training.h"

namespace familiar::gallery {

inline constexpr std::size_t kMaxPoolSize = 100'000;

struct GalleryOptions {
  /// The share of strangers that may be given a name.
  double false_accept_rate = 0.001;
  /// How many unlabelled faces are kept.
  std::size_t pool_size = 10'000;
  /// Of the sample ids. Galleries that may ever be merged need different ones.
  std::uint64_t seed = 0;
};

struct EnrollOptions {
  /// Milliseconds since 1970.
  double now = 0;
  /// JSON. If absent, the person keeps what they have.
  std::optional<std::string> metadata = std::nullopt;
  /// Skips the checks of quality and identity.
  bool force = false;
};

struct TrainingReport {
  struct Entry {
    SampleId id;
    /// Empty if the gallery is.
    std::string name;
    Evidence evidence = 0;
    std::optional<Refusal> refusal = std::nullopt;
  };

  std::vector<Entry> learned;
  std::vector<Entry> withdrawn;
  std::vector<Entry> refused;
  int rounds = 0;
};

/// Embeddings may come at any length. Whatever changes people only stages that change, as `Roster` describes, and
/// works from the committed ones: so `commit` or `discard` after each. A name that is not here fails with
/// `unknown-person`.
class Gallery : public Roster {
 public:
  /// Fails with `invalid-argument`.
  Gallery(Prior prior, const GalleryOptions& options);

  [[nodiscard]] const Calibration& calibration() const { return prior()->calibration; }

  /// The faces are those of one picture.
  [[nodiscard]] std::vector<Decision> decide(std::vector<Observation> faces, bool enrolled_only = false) const;

  /// Unless forced, fails with `low-quality`, `already-enrolled` or `different-person`.
  SampleId enroll(const std::string& name, Observation face, const EnrollOptions& options);
  /// These fail with `unknown-sample`. Confirming an enrolled sample does nothing.
  void confirm(SampleId id);
  void reject(SampleId id);
  void unlearn(std::string_view name);
  void unlearn_all();
  void forget(std::string_view name);
  /// Also empties the pool.
  void forget_all();
  /// Fails with `name-taken`.
  void rename(std::string_view from, const std::string& to);
  void set_metadata(std::string_view name, std::string metadata);

  /// Also drops from the pool every face that resembles someone who is now gone.
  void commit();
  void discard();

  /// The faces are those of one picture.
  std::vector<SampleId> add_unlabeled(std::vector<Observation> faces);
  /// The faces of the pool that are nobody's samples, oldest first.
  [[nodiscard]] std::vector<const PooledFace*> unlabeled() const;
  /// The ids that left the pool since the last call.
  std::vector<SampleId> take_dropped() { return pool_.take_dropped(); }

  [[nodiscard]] std::unique_ptr<Training> start_training(Labeler labeler) const;
  /// Stages what a finished run learned. It leaves out what no longer applies: people who were forgotten meanwhile, and
  /// faces that were dropped, rejected or enrolled.
  TrainingReport learn(const Training& training, double now);

  /// Groups the faces of the pool that are nobody's.
  [[nodiscard]] std::unique_ptr<Grouping> start_grouping() const;

 private:
  SampleId new_id();
  void check_identity(const std::string& name, const Observation& face) const;
  [[nodiscard]] const Person& sample_owner(SampleId id) const;
  /// Who the person of a snapshot is now, or null.
  [[nodiscard]] const Person* successor(const Person& person) const;
  /// Empty unless it passes the threshold.
  [[nodiscard]] std::optional<Match> best_match(const Vector& embedding) const;
  /// Whether the face matches someone here, and better than any sample of `gone`.
  [[nodiscard]] bool is_someone_elses(const PooledFace& face, const Person& gone) const;
  [[nodiscard]] Evidence threshold() const { return matcher().threshold(false_accept_rate_); }

  double false_accept_rate_;
  std::mt19937_64 random_;
  Pool pool_;
  std::uint64_t pictures_ = 0;

  /// What the staged change does to the pool.
  SampleId staged_rejection_ = 0;
  bool staged_clearing_ = false;
};

}  // namespace familiar::gallery
