// The arithmetic of unit vectors, for embeddings and appearances.
#pragma once

#include <cmath>
#include <numeric>
#include <span>

namespace familiar::face {

/// The vectors are equally long, and each is of unit length or zero.
inline float cosine(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.F);
}

/// Scales `vector` to unit length, unless it is zero.
inline void normalize(std::span<float> vector) {
  const float length = std::sqrt(cosine(vector, vector));
  if (length > 0)
    for (float& value : vector) value /= length;
}

}  // namespace familiar::face
