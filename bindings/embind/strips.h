// Carries a picture into a module, a strip of rows at a time.
#pragma once

#include "embind/boundary.h"
#include "image/intake.h"

namespace familiar::bindings {

/// `bgra` says that blue comes first and red third.
inline void receive_strip(image::Intake& intake, const Uint8Array& rows, bool bgra) {
  const std::span<std::uint8_t> strip = intake.next_strip(rows.size());
  rows.copy_to(strip);
  if (bgra) image::swap_red_and_blue(strip);
  intake.end_strip();
}

}  // namespace familiar::bindings
