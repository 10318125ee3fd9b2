// Converts the classifiers' arguments from JavaScript, and their matrices back.
#include "embind/classifiers/arguments.h"

#include "classify/checks.h"

namespace familiar::bindings {

Matrix matrix_of(const char* name, const Rows& rows) {
  const std::size_t size = rows.data.size();
  Matrix matrix(size == 0 ? 0 : size / rows.dimension, rows.dimension);
  rows.data.copy_to({matrix.data(), size});
  require_finite(name, matrix);
  return matrix;
}

Rows rows_of(const Matrix& matrix) {
  return {.data = Float32Array(std::span(matrix.data(), matrix.size())), .dimension = static_cast<int>(matrix.cols())};
}

SrcOptions src_options_of(const emscripten::val& options) {
  SrcOptions result;
  read_option(options, "penalty", result.penalty);
  read_option(options, "tolerance", result.tolerance);
  read_option(options, "candidates", result.candidates);
  return result;
}

EMSCRIPTEN_BINDINGS(arguments) {
  emscripten::value_object<Rows>("Rows").field("data", &Rows::data).field("dimension", &Rows::dimension);
}

}  // namespace familiar::bindings
