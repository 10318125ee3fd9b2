// Farthest-first selection.
#include "gallery/selection.h"

#include <algorithm>

namespace familiar::gallery {

std::vector<Contender> select_varied(std::span<const Contender> contenders, const Person& person,
                                     const Calibration& calibration) {
  const float duplicate = calibration.duplicate_cosine();
  const float incumbency = 1 - duplicate;
  std::vector<Vector> faces;
  faces.reserve(contenders.size());
  for (const Contender& contender : contenders) faces.push_back(calibration.centered(*contender.embedding));

  // Of each contender, its cosine to the nearest sample that the person has.
  std::vector<float> nearest(contenders.size(), -1);
  const auto account_for = [&](const Vector& face) {
    for (std::size_t i = 0; i < faces.size(); ++i) nearest[i] = std::max(nearest[i], faces[i].dot(face));
  };
  for (const Sample& sample : person.enrolled) account_for(calibration.centered(sample.embedding));

  std::vector<bool> taken(contenders.size());
  const auto rank_of = [&](std::size_t i) { return nearest[i] - (contenders[i].is_incumbent ? incumbency : 0); };
  for (std::size_t count = 0; count < kMaxLearnedPerPerson; ++count) {
    std::size_t best = contenders.size();
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      if (!taken[i] && nearest[i] < duplicate && (best == contenders.size() || rank_of(i) < rank_of(best))) best = i;
    }
    if (best == contenders.size()) break;
    taken[best] = true;
    account_for(faces[best]);
  }

  std::vector<Contender> selected;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    if (taken[i]) selected.push_back(contenders[i]);
  }
  return selected;
}

}  // namespace familiar::gallery
