// Compares the faces of several proposals.
#include "gallery/proposal.h"

namespace familiar::gallery {

Vector mean_face(std::span<const Proposal* const> proposals) {
  Vector sum = Vector::Zero(proposals.front()->face->embedding().size());
  for (const Proposal* proposal : proposals) sum += proposal->face->embedding();
  return sum.normalized();
}

void extend_chain(std::vector<const Proposal*>& chain, std::span<const Proposal* const> others, float cosine,
                  const Calibration& calibration) {
  CosineTable table(calibration.dimension);
  const auto probe_of = [&](const Proposal* link) {
    return table.probe(calibration.centered(link->face->embedding()));
  };
  std::vector<const Proposal*> waiting(others.begin(), others.end());
  for (const Proposal* other : waiting) table.push_back(probe_of(other));

  for (std::size_t next = 0; next < chain.size() && !waiting.empty(); ++next) {
    const CosineTable::Probe link = probe_of(chain[next]);
    for (std::size_t row = waiting.size(); row-- > 0;) {
      if (table.cosine(link, row) < cosine) continue;
      chain.push_back(waiting[row]);
      swap_remove(waiting, row);
      table.swap_remove(row);
    }
  }
}

}  // namespace familiar::gallery
