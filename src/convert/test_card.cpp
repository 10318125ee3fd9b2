// Draws the pictures on which the converter measures how large a network's values get.
#include "convert/test_card.h"

#include <Eigen/Core>
#include <algorithm>
#include <random>

namespace familiar::convert {
namespace {

using Color = Eigen::Array3f;
using Point = Eigen::Array2f;

/// An ellipse with a soft edge. Lengths are shares of the picture's side.
struct Patch {
  Point center;
  Point radii;
  Color color;
  Point stripes = Point::Zero();  ///< Radians a pixel, in x and y.
};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  /// Not `uniform_real_distribution`, whose results differ between standard libraries.
  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24); }
  Point point(float low, float high) { return {between(low, high), between(low, high)}; }
  Color color() { return {between(-0.3, 1.3), between(-0.3, 1.3), between(-0.3, 1.3)}; }

 private:
  std::mt19937 engine_;
};

void add_clutter(std::vector<Patch>& patches, Dice& dice) {
  for (int index = 0; index < 40; ++index) {
    const Color color = index % 2 == 0 ? dice.color() : Color::Constant(dice.between(-0.5, 1.5));
    patches.push_back({dice.point(0, 1), dice.point(0.01, 4.0F / (index + 6)), color,
                       index % 8 == 7 ? dice.point(-2, 2) : Point::Zero()});
  }
}

void add_face(std::vector<Patch>& patches, Dice& dice, float size) {
  const Point center = 0.5F + dice.point(-0.5, 0.5) * (1 - size) / 2;
  const Color skin = Color(1, 0.78, 0.65) * dice.between(0.4, 1.1);
  const Color hair = skin * dice.between(0, 0.5);
  const auto add = [&](float x, float y, float width, float height, const Color& color) {
    patches.push_back({center + size * Point(x, y), size * Point(width, height), color});
  };
  add(0, -0.12, 0.45, 0.5, hair);
  add(0, 0.06, 0.38, 0.47, skin);
  add(0, 0.16, 0.08, 0.03, skin * 0.6F);
  add(0, 0.32, 0.14, 0.035, skin * Color(0.7, 0.4, 0.4));
  for (const float x : {-0.16F, 0.16F}) {
    add(x, -0.13, 0.1, 0.02, hair);
    add(x, -0.04, 0.07, 0.028, skin * 0.4F + 0.5F);
    add(x, -0.04, 0.032, 0.032, hair / 2);
  }
}

}  // namespace

Bytes draw_test_card(int side, unsigned seed) {
  Dice dice(seed);
  std::vector<Patch> patches;
  add_clutter(patches, dice);
  // From a face that fills the picture, as an embedder sees it, to a distant one.
  constexpr std::array kFaceSizes{1.0F, 0.65F, 0.35F, 0.12F};
  add_face(patches, dice, kFaceSizes[seed % kFaceSizes.size()]);

  const float grain = dice.between(0, 0.08);
  Bytes rgba;
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const Point at = Eigen::Array2i(pixel % side, pixel / side).cast<float>();
    Color color = Color::Constant(0.5);
    for (const Patch& patch : patches) {
      const float depth =
          (1 - ((at / side - patch.center) / patch.radii).matrix().norm()) * patch.radii.minCoeff() * side;
      if (depth > -0.5F)
        color += std::min(depth + 0.5F, 1.0F) * (patch.color * std::cos((at * patch.stripes).sum()) - color);
    }
    color += dice.between(-grain, grain);
    for (const float value : color) rgba.push_back(static_cast<std::uint8_t>(255 * std::clamp(value, 0.0F, 1.0F)));
    rgba.push_back(255);
  }
  return rgba;
}

}  // namespace familiar::convert
