// Measures size, light, sharpness, pose and framing, and multiplies their grades.
#include "face/quality.h"

#include <algorithm>
#include <array>

#include "image/resize.h"

namespace familiar::face {
namespace {

/// Grades a measure, rising or falling: 0 at `useless`, 1 at `ideal`, and a problem on the wrong side of `acceptable`.
struct Scale {
  const char* problem;
  float useless;
  float acceptable;
  float ideal;
};

// Each `useless` is about where the embedding of a photo so degraded is no nearer to the original's than a stranger's.
constexpr Scale kWidth{"too-small", 12, 32, 48};
// By the brightest and the darkest of the face, so that the shade of the skin matters little.
constexpr Scale kHighlights{"too-dark", 6, 36, 60};
constexpr Scale kShadows{"too-bright", 245, 200, 170};
constexpr Scale kSharpness{"blurry", 0.13F, 0.185F, 0.26F};
// The mesh understates a turn: it reads a near profile as 40 degrees. A nod hides less of the face.
constexpr float kPitchWeight = 0.7F;
constexpr Scale kTurn{"turned-away", 70, 38, 15};
constexpr Scale kFraming{"cut-off", -0.4F, 0, 0.08F};

// Light and sharpness are measured on the eyes and the nose, where no background shows, at half the template's size.
constexpr int kHalfSide = 56;
constexpr int kPatchLeft = 13;
constexpr int kPatchTop = 19;
constexpr int kColumns = 30;
constexpr int kRows = 20;
using Patch = std::array<float, kColumns * kRows>;

Patch patch_of(image::View aligned) {
  const image::Image half = resized(aligned, kHalfSide, kHalfSide);
  Patch patch;
  for (int i = 0; i < kColumns * kRows; ++i)
    patch[i] = image::luma(half.view().at(kPatchLeft + i % kColumns, kPatchTop + i / kColumns));
  return patch;
}

/// The level that `share` of the patch does not exceed.
float quantile(const Patch& patch, float share) {
  std::array<int, 256> counts{};
  for (const float value : patch) ++counts[static_cast<int>(value)];
  int level = 0;
  for (int below = counts[0]; below < share * patch.size(); below += counts[level]) ++level;
  return static_cast<float>(level);
}

/// Curvature between neighbors, as a share of that between pixels three apart. Contrast cancels out.
float sharpness(const Patch& patch) {
  constexpr int kFar = 3;
  float fine = 0;
  float coarse = 1;
  for (int y = kFar; y < kRows - kFar; ++y) {
    for (int x = kFar; x < kColumns - kFar; ++x) {
      const float* at = &patch[y * kColumns + x];
      const auto curvature = [at](int step) { return std::abs(at[-step] + at[step] - 2 * at[0]); };
      fine += curvature(1) + curvature(kColumns);
      coarse += curvature(kFar) + curvature(kFar * kColumns);
    }
  }
  return fine / coarse;
}

/// How far inside the picture the outermost landmark lies, in face widths.
float framing(const Shape& shape, const image::Box& picture) {
  const image::Box box = bounds(shape.landmarks);
  return std::min({box.x, box.y, picture.width - box.x - box.width, picture.height - box.y - box.height}) / shape.width;
}

}  // namespace

Quality assess(const Shape& shape, image::View aligned, const image::Box& picture) {
  Quality quality{.score = 1, .problems = {}};
  const auto grade = [&quality](const Scale& scale, float measure) {
    const auto along = [&scale](float value) { return (value - scale.useless) / (scale.ideal - scale.useless); };
    quality.score *= std::clamp(along(measure), 0.F, 1.F);
    if (along(measure) < along(scale.acceptable)) quality.problems.emplace_back(scale.problem);
  };
  const Patch patch = patch_of(aligned);
  grade(kWidth, shape.width);
  grade(kHighlights, quantile(patch, 0.95F));
  grade(kShadows, quantile(patch, 0.05F));
  grade(kSharpness, sharpness(patch));
  grade(kTurn, std::hypot(shape.yaw, kPitchWeight * shape.pitch));
  grade(kFraming, framing(shape, picture));
  return quality;
}

}  // namespace familiar::face
