// Writes numbers into error messages.
#include "base/error.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace familiar {

std::string to_text(double number) {
  if (std::isnan(number)) return "NaN";
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.*g", number == std::floor(number) ? 16 : 6, number);
  return {text.data(), static_cast<std::size_t>(length)};
}

}  // namespace familiar
