// Lays out BlazeFace's anchors, and decodes and merges what they see.
#include "face/detector.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "face/input.h"
#include "image/warp.h"

namespace familiar::face {
namespace {

using image::Point;

constexpr int kOffsets = 0;
constexpr int kLogits = 1;
constexpr int kOffsetsPerAnchor = 16;
// Anchors whose centers lie within this share of a face's side see that face. Two real faces are about twice as far.
constexpr float kMergeDistance = 0.4F;

void add_grid(std::vector<Point>& anchors, int side, int stride, int anchors_per_cell) {
  for (int y = stride / 2; y < side; y += stride)
    for (int x = stride / 2; x < side; x += stride)
      anchors.insert(anchors.end(), anchors_per_cell, {static_cast<float>(x), static_cast<float>(y)});
}

/// Replaces each cluster of `votes` by its mean, weighted by score, with the best score among them.
std::vector<Detection> merge(std::vector<Detection> votes) {
  sort_by_score(votes);
  std::vector<Detection> faces;
  while (!votes.empty()) {
    const Detection best = votes.front();
    Region sum{.center = {}, .side = 0, .across = {}};
    float weight = 0;
    std::erase_if(votes, [&](const Detection& vote) {
      if (length(vote.region.center - best.region.center) > kMergeDistance * best.region.side) return false;
      sum = {sum.center + vote.region.center * vote.score, sum.side + vote.region.side * vote.score,
             sum.across + vote.region.across * vote.score};
      weight += vote.score;
      return true;
    });
    faces.push_back({{sum.center * (1 / weight), sum.side / weight, direction(sum.across)}, best.score});
  }
  return faces;
}

}  // namespace

void sort_by_score(std::vector<Detection>& detections) {
  std::ranges::make_heap(detections, std::greater(), &Detection::score);
  std::ranges::sort_heap(detections, std::greater(), &Detection::score);
}

Detector::Detector(nn::Network network, Range range) : network_(std::move(network)) {
  if (range == Range::kShort) {
    add_grid(anchors_, side(), 8, 2);
    add_grid(anchors_, side(), 16, 6);
  } else {
    add_grid(anchors_, side(), 4, 1);
  }
  if (network_.output_count() != 2 || network_.output(kLogits).size() != anchors_.size() ||
      network_.output(kOffsets).size() != anchors_.size() * kOffsetsPerAnchor) {
    fail("invalid-model", range == Range::kShort ? "short-range.bin" : "full-range.bin", " holds another network.");
  }
}

std::vector<Detection> Detector::detect(image::View picture, const image::Similarity& to_picture, float min_score) {
  warp(picture, to_picture, input_of(network_));
  network_.run();

  const std::span<const float> logits = network_.output(kLogits);
  const float min_logit = std::log(min_score / (1 - min_score));
  std::vector<Detection> votes;
  for (std::size_t anchor = 0; anchor < anchors_.size(); ++anchor) {
    if (!(logits[anchor] > min_logit)) continue;
    const float* offsets = &network_.output(kOffsets)[anchor * kOffsetsPerAnchor];
    const auto point = [&](int index) {
      return to_picture(anchors_[anchor] + Point{offsets[2 * index], offsets[2 * index + 1]});
    };
    const float side = std::max(offsets[2], offsets[3]) * to_picture.scale();
    if (side > 0)
      votes.push_back({{point(0), side, direction(point(3) - point(2))}, 1 / (1 + std::exp(-logits[anchor]))});
  }
  return merge(std::move(votes));
}

}  // namespace familiar::face
