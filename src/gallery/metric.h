// The space in which faces are compared, and how impostors score in it.
#pragma once

#include <memory>
#include <vector>

#include "gallery/calibration.h"
#include "gallery/cosine_table.h"

namespace familiar::gallery {

/// An enrolled sample is certain and usually the better photo. A learned one weighs 1.
inline constexpr float kEnrolledWeight = 2.5F;

/// What a gallery knows about faces before anyone is enrolled.
struct Prior {
  Calibration calibration;
  /// The unit embeddings of people who are never recognized, and only show how photos of one person differ.
  std::vector<Matrix> generic_people;
};

/// Estimates `ImpostorScores` from cosines. It starts from a guess that counts as a hundred of them, so that a few
/// faces move it little.
class ImpostorEstimate {
 public:
  explicit ImpostorEstimate(const ImpostorScores& guess) : guess_(guess) {}

  void add(float cosine, float weight = 1);
  [[nodiscard]] ImpostorScores result() const;

 private:
  ImpostorScores guess_;
  /// Of the cosines less the guessed mean.
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// The metric of ridge ELRC (see `variant_whitening`). Its dictionary holds how each learned face differs from the mean
/// of the person's learned faces and their first enrolled one, and the same for the generic people. It also holds those
/// faces themselves at a low weight, which discounts what many people share, such as a mask. Without any it is the
/// plain cosine.
///
/// It depends on the embeddings alone, not on names, ids or order, and not on anyone who has no learned sample.
class Metric {
 public:
  Metric(std::shared_ptr<const Prior> prior, const People& people);

  /// Whether putting `after` in the place of `before` calls for a new metric. Either may be null.
  static bool is_changed_by(const Person* before, const Person* after);

  /// Takes a `centered` vector, or a sum of them. The result is not of unit length.
  [[nodiscard]] Vector whiten(const Vector& centered) const;

  /// How the dictionary's faces of other people score against a whitened prototype of `person`.
  [[nodiscard]] ImpostorScores impostors(const CosineTable::Probe& prototype, const Person& person) const;

 private:
  struct Member {
    /// The id of the person's first enrolled sample, or 0 for a generic person.
    SampleId owner;
    float weight;
  };

  std::shared_ptr<const Prior> prior_;
  /// Empty for the identity.
  Matrix whitening_;
  CosineTable cohort_;
  std::vector<Member> members_;
};

}  // namespace familiar::gallery
