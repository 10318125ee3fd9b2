// Chooses each level's scale and spreads its tiles.
#include "face/tiling.h"

#include <algorithm>

namespace familiar::face {
namespace {

// The narrowest face, in a tile's pixels, that the detector finds reliably.
constexpr float kNarrowestFace = 19;
// A face three times that is still well within its range, so coarser levels add only an eighth to the work.
constexpr float kLevelStep = 3;
// Rather than add a level just above the last, the one before stretches its range this much.
constexpr float kLastStepSlack = 1.18F;
// Any face that is too small for the next level then has at least five sixths of its width in one tile.
constexpr float kOverlap = 40;

int tiles_along(float extent, float side) {
  return std::max(1, static_cast<int>(std::ceil((extent - kOverlap) / (side - kOverlap))));
}

float covered_by(int tiles, float side) { return static_cast<float>(tiles) * (side - kOverlap) + kOverlap; }

float tile_center(int tile, int tiles, int extent, float side) {
  const float slack = static_cast<float>(extent) - side;
  // A tile that starts on a whole pixel is copied, not interpolated.
  return std::floor(tiles == 1 ? slack / 2 : slack * static_cast<float>(tile) / static_cast<float>(tiles - 1)) +
         side / 2;
}

}  // namespace

std::vector<Level> plan_levels(int width, int height, float min_face, int tile_side) {
  const auto side = static_cast<float>(tile_side);
  const image::Point size{static_cast<float>(width), static_cast<float>(height)};
  std::vector<Level> levels;
  const float whole = side / std::max(size.x, size.y);
  for (float scale = kNarrowestFace / min_face;; scale /= kLevelStep) {
    const bool last = !levels.empty() && scale < kLastStepSlack * whole;
    const int columns = last ? 1 : tiles_along(size.x * scale, side);
    const int rows = last ? 1 : tiles_along(size.y * scale, side);
    // Filling the tiles costs nothing more.
    scale = std::min({1.F, covered_by(columns, side) / size.x, covered_by(rows, side) / size.y});
    Level& level = levels.emplace_back();
    level.width = std::max(1, static_cast<int>(std::rint(size.x * scale)));
    level.height = std::max(1, static_cast<int>(std::rint(size.y * scale)));
    for (int row = 0; row < rows; ++row)
      for (int column = 0; column < columns; ++column)
        level.tile_centers.push_back(
            {tile_center(column, columns, level.width, side), tile_center(row, rows, level.height, side)});
    if (level.tile_centers.size() == 1) return levels;
  }
}

}  // namespace familiar::face
