// Binds what every module shares: the last failure and the array types.
#include "embind/boundary.h"

#include <new>
#include <optional>
#include <string>
#include <utility>

#include "base/error.h"

namespace familiar::bindings {
namespace {

struct Failure {
  std::string code;
  std::string message;
};

std::optional<Failure> last_failure;

std::optional<Failure> take_failure() { return std::exchange(last_failure, std::nullopt); }

}  // namespace

void record_failure() {
  try {
    throw;
  } catch (const Error& error) {
    last_failure = {.code = error.code(), .message = error.what()};
  } catch (const std::bad_alloc&) {
    last_failure = {.code = "out-of-memory", .message = "WebAssembly ran out of memory."};
  } catch (const std::exception& error) {
    last_failure = {.code = "internal", .message = error.what()};
  }
}

EMSCRIPTEN_BINDINGS(boundary) {
  emscripten::register_type<Uint8Array>("Uint8Array");
  emscripten::register_type<Int32Array>("Int32Array");
  emscripten::register_type<Float32Array>("Float32Array");
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<List<std::string>>("string[]");

  emscripten::value_object<Failure>("Failure").field("code", &Failure::code).field("message", &Failure::message);
  emscripten::register_optional<Failure>();
  emscripten::function("takeFailure", &take_failure);
}

}  // namespace familiar::bindings
