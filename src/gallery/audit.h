// Finds labels that pass one by one, but together lead a person astray.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <utility>

#include "gallery/proposal.h"

namespace familiar::gallery {

/// It looks at a person's followers: the faces outside proven tracks that their samples, learned ones included, now
/// attract. It lives for one run of self-training, and what it has found holds until the end.
class Audit {
 public:
  explicit Audit(std::shared_ptr<const Prior> prior) : prior_(std::move(prior)) {}

  /// Returns whether it found anything new.
  bool inspect(std::span<const Proposal> proposals, const Matcher& matcher, const Standards& standards);

  /// The proposal has a person.
  [[nodiscard]] bool allows(const Proposal& proposal, const Standards& standards) const;

 private:
  /// Which of a person's labels may still be learned.
  enum class Trust : std::uint8_t { kFull, kBeyondDoubtOnly, kNone };

  std::shared_ptr<const Prior> prior_;
  std::map<const Person*, Trust> trust_;
  /// The faces that are steps of a walk away from a person.
  std::set<const PooledFace*> steps_;
};

}  // namespace familiar::gallery
