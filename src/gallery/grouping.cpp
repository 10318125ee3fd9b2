// Joins groups of faces along the neighbor graph.
#include "gallery/grouping.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <queue>
#include <unordered_map>
#include <utility>

namespace familiar::gallery {
namespace {

constexpr int kGroupNeighbors = 8;
/// Later passes find next to nothing.
constexpr int kMostPasses = 3;
/// The mean cosine between two groups must be this much evidence. A split costs the user one more name to type, and a
/// merge enrols the wrong face.
constexpr Evidence kSamePerson = 4.2F;

/// The places of `keys`, the highest first.
std::vector<std::size_t> descending(const std::vector<float>& keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order,
                    [&](std::size_t a, std::size_t b) { return keys[a] == keys[b] ? a < b : keys[a] > keys[b]; });
  return order;
}

}  // namespace

float Grouping::Group::linkage(const Group& other) const {
  return sum.dot(other.sum) / static_cast<float>(rows.size() * other.rows.size());
}

bool Grouping::Group::absorb(Group& other) {
  std::vector<std::uint64_t> united;
  std::ranges::set_union(pictures, other.pictures, std::back_inserter(united));
  if (united.size() < pictures.size() + other.pictures.size()) return false;
  pictures = std::move(united);
  rows.insert(rows.end(), other.rows.begin(), other.rows.end());
  sum += other.sum;
  other = {};
  return true;
}

Grouping::Grouping(std::shared_ptr<const Prior> prior, const std::vector<const PooledFace*>& faces)
    : prior_(std::move(prior)), faces_(faces.size(), prior_->calibration.dimension) {
  std::unordered_map<std::uint64_t, std::size_t> group_of_track;
  for (const PooledFace* face : faces) {
    const int row = static_cast<int>(ids_.size());
    ids_.push_back(face->id());
    faces_.row(row) = prior_->calibration.centered(face->embedding());
    Group single{.rows = {row}, .pictures = {face->picture}, .sum = faces_.row(row)};
    if (face->observation.track != 0) {
      const auto [known, is_new] = group_of_track.try_emplace(face->observation.track, groups_.size());
      if (!is_new && groups_[known->second].absorb(single)) continue;
    }
    groups_.push_back(std::move(single));
  }
  start_pass();
}

void Grouping::start_pass() {
  if (groups_.size() < 2 || passes_++ == kMostPasses) return;
  Matrix directions(groups_.size(), faces_.cols());
  for (Index row = 0; row < directions.rows(); ++row) directions.row(row) = groups_[row].sum.normalized();
  search_.emplace(std::move(directions), kGroupNeighbors);
}

bool Grouping::advance() {
  if (search_ && !search_->advance()) {
    const std::vector<Edge> edges = search_->edges();
    search_.reset();
    if (join_along(edges)) start_pass();
  }
  return search_.has_value();
}

bool Grouping::join_along(const std::vector<Edge>& edges) {
  const float least = prior_->calibration.cosine(kSamePerson);
  std::vector<int> parents(groups_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](int group) {
    while (parents[group] != group) group = parents[group] = parents[parents[group]];
    return group;
  };

  std::priority_queue<std::pair<float, std::size_t>> queue;
  for (std::size_t i = 0; i < edges.size(); ++i) queue.emplace(groups_[edges[i].from].linkage(groups_[edges[i].to]), i);
  while (!queue.empty() && queue.top().first > least) {
    const auto [queued, edge] = queue.top();
    queue.pop();
    const int a = root_of(edges[edge].from);
    const int b = root_of(edges[edge].to);
    if (a == b) continue;
    // The groups may have grown since the edge was queued. If that weakened it, it waits for its new turn.
    const float linkage = groups_[a].linkage(groups_[b]);
    if (linkage < queued) {
      queue.emplace(linkage, edge);
    } else if (groups_[a].absorb(groups_[b])) {
      parents[b] = a;
    }
  }
  return std::erase_if(groups_, [](const Group& group) { return group.rows.empty(); }) > 0;
}

std::vector<std::vector<SampleId>> Grouping::groups() const {
  std::vector<float> sizes;
  sizes.reserve(groups_.size());
  for (const Group& group : groups_) sizes.push_back(static_cast<float>(group.rows.size()));

  std::vector<std::vector<SampleId>> result;
  for (const std::size_t index : descending(sizes)) {
    const Group& group = groups_[index];
    std::vector<float> typicality;
    typicality.reserve(group.rows.size());
    for (const int row : group.rows) typicality.push_back(faces_.row(row).dot(group.sum));
    std::vector<SampleId>& ids = result.emplace_back();
    for (const std::size_t member : descending(typicality)) ids.push_back(ids_[group.rows[member]]);
  }
  return result;
}

}  // namespace familiar::gallery
