// Scores a face against everyone in a gallery.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gallery/metric.h"

namespace familiar::gallery {

/// What one face has in common with one person.
struct Match {
  const Person* person = nullptr;
  /// What people are ranked and scored by: `trained`, but never far above `enrolled`, nor below it if that is high. So
  /// however learning is led astray, a face nothing like the enrolled photos gets no name, and one just like them keeps
  /// its own.
  Evidence evidence = 0;
  /// From the enrolled samples alone, as if nobody had learned anything.
  Evidence enrolled = 0;
  /// From all samples, in the learned metric.
  Evidence trained = 0;
  /// The part of `evidence` that a name may rest on. Learned samples vouch for a face only as far as the enrolled ones
  /// vouch for them, since they might all be one stranger's.
  Evidence vouched = 0;
  /// How many learned samples, other than the face itself, are in the prototype that it matched.
  std::size_t teachers = 0;
};

struct RankOptions {
  bool enrolled_only = false;
  /// The person among whose learned samples the face is. It is scored against the rest of them.
  const Person* learned_by = nullptr;
};

/// Ridge ELRC with one prototype for each look of a person, which comes to a cosine in the `Metric`. A look is a group
/// of similar enrolled samples with the learned ones nearest to it; most people have one.
///
/// It points into the records that it is given, so `remove` one before it changes. Scores depend only on the records,
/// not on the order in which they came and went.
class Matcher {
 public:
  /// How many people `rank` gives at most.
  static constexpr std::size_t kCandidates = 5;
  /// How many prototypes there are with each number of learned samples.
  using Census = std::array<std::size_t, kMaxLearnedPerPerson + 1>;

  Matcher(const std::shared_ptr<const Prior>& prior, const People& people);

  /// These keep the metric, so they are for a change that `Metric::is_changed_by` denies.
  void add(const Person& person);
  void remove(const Person& person);

  /// The best people for a unit embedding, best first.
  [[nodiscard]] std::vector<Match> rank(const VectorView& embedding, const RankOptions& options = {}) const;
  [[nodiscard]] Match compare(const VectorView& embedding, const Person& person) const;

  [[nodiscard]] Census census() const;
  /// The evidence that the best match of only this share of strangers exceeds.
  [[nodiscard]] Evidence threshold(double false_accept_rate) const;

  struct Measurement {
    const Person* person;
    ImpostorScores impostors;
  };

  /// Scores faces that nobody claimed against the people with learned samples. Wherever they score higher than
  /// expected, it holds the person to that from now on, and lists them. Repeats of one face count once.
  std::vector<Measurement> recalibrate(std::span<const Vector* const> unclaimed);

 private:
  /// The prototypes in one metric.
  struct Space {
    struct Row {
      ImpostorScores impostors;
      /// Of the whitened sum that the prototype is the direction of.
      float length;
    };

    Space(const std::shared_ptr<const Prior>& prior, const People& people);
    void add(const Vector& sum, const Person& person);

    Metric metric;
    CosineTable prototypes;
    std::vector<Row> rows;
  };

  /// What stands behind one prototype.
  struct Source {
    const Person* person;
    std::size_t teachers;
    /// The most that they can add to `Match::vouched`.
    Evidence credit;
  };

  /// A face in both spaces.
  struct Query {
    CosineTable::Probe enrolled;
    CosineTable::Probe trained;
    float trained_length = 0;
  };

  [[nodiscard]] Query make_query(const VectorView& embedding) const;
  [[nodiscard]] Match match_row(const Query& query, std::size_t row, const RankOptions& options) const;

  std::shared_ptr<const Prior> prior_;
  Space enrolled_;
  /// Has the same rows. Absent while nobody has a learned sample.
  std::optional<Space> trained_;
  std::vector<Source> sources_;
};

}  // namespace familiar::gallery
