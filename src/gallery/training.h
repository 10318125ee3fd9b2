// One run of guarded self-training, on a snapshot of a gallery.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "gallery/guards.h"
#include "gallery/sparse_labeler.h"

namespace familiar::gallery {

enum class Labeler : std::uint8_t { kNearestMean, kSdaSrc };

/// What a run decided for one person.
struct Lesson {
  /// The person as the run left them.
  const Person* person = nullptr;
  /// Learned samples that they did not have before, and those that they had and lost.
  std::vector<const Proposal*> learned;
  std::vector<SampleId> withdrawn;
};

/// Each round refits the matcher to the labels so far, proposes a label for every face of the pool, has the `Guards`
/// judge them, and keeps a varied few for each person. Any round can take back what an earlier one gave.
///
/// What earlier runs learned from faces that are still in the pool has to be proved again from the enrolled samples.
/// So running twice on one pool gets no further than running once.
class Training {
 public:
  Training(std::shared_ptr<const Prior> prior, People people, const Pool& pool, double false_accept_rate,
           Labeler labeler);
  /// It points into itself.
  Training(const Training&) = delete;
  Training& operator=(const Training&) = delete;

  /// Does one step: a refit, a verdict, or a few faces' scores. False once none is left.
  bool advance();
  /// From 0 to 1.
  [[nodiscard]] double progress() const;

  /// The results, once `advance` has returned false.
  [[nodiscard]] int rounds() const { return rounds_; }
  /// Of everyone who has or had learned samples.
  [[nodiscard]] std::vector<Lesson> lessons() const;
  /// The faces of the pool that are nobody's samples.
  [[nodiscard]] std::vector<const Proposal*> refused() const;

 private:
  enum class Step : std::uint8_t { kPrepare, kRefit, kPropose, kJudge, kDone };

  /// A sample that an earlier run learned.
  struct Earlier {
    const Person* person;
    /// Its embedding is empty if the face is in the pool.
    Sample sample;
    /// It has left the pool, and is now a better match for someone else.
    bool refuted = false;
  };

  void refit();
  void propose(Proposal& proposal);
  void review(Earlier& earlier);
  /// These give each person their samples, and return whether anyone's changed.
  bool judge();
  bool assign();
  [[nodiscard]] const Person* holder_of(SampleId id) const;

  std::shared_ptr<const Prior> prior_;
  double false_accept_rate_;
  People people_;
  std::vector<PooledFace> faces_;
  std::vector<Earlier> earlier_;
  std::unordered_set<SampleId> enrolled_ids_;

  Guards guards_;
  std::optional<SparseLabeler> labeler_;
  std::optional<Matcher> matcher_;
  Evidence threshold_ = 0;
  /// One for each of `faces_`.
  std::vector<Proposal> proposals_;
  /// Who has each learned sample now.
  std::unordered_map<SampleId, const Person*> holders_;

  Step step_ = Step::kPrepare;
  /// How many of the proposals, and then of the earlier samples, this round has scored.
  std::size_t scored_ = 0;
  int rounds_ = 0;
  bool is_last_refit_ = false;
};

}  // namespace familiar::gallery
