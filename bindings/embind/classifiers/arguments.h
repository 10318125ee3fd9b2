// Converts the classifiers' arguments from JavaScript, and their matrices back.
#pragma once

#include <optional>

#include "classify/src.h"
#include "embind/boundary.h"

namespace familiar::bindings {

/// A matrix, row by row. The package has checked that `dimension` divides the length.
struct Rows {
  Float32Array data;
  int dimension = 0;
};

/// Fails unless every value is finite. `name` is the argument's.
Matrix matrix_of(const char* name, const Rows& rows);

Rows rows_of(const Matrix& matrix);

/// Sets `target` to the option `name`, if the caller gave it. The package has checked its type, and passes a choice as
/// the number of its enumerator.
template <typename T>
void read_option(const emscripten::val& options, const char* name, T& target) {
  const emscripten::val value = options[name];
  if (value.isUndefined()) return;
  if constexpr (std::is_enum_v<T>) {
    target = static_cast<T>(value.as<int>());
  } else {
    target = value.as<double>();
  }
}

SrcOptions src_options_of(const emscripten::val& options);

}  // namespace familiar::bindings
