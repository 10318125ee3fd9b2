// Carries errors, typed arrays and lists across the WebAssembly boundary.
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <span>
#include <vector>

namespace familiar::bindings {

/// Keeps the exception in flight for `takeFailure`, which the package calls after each call. Call it in a handler.
void record_failure();

template <auto Function>
struct Guard;

template <typename Result, typename... Arguments, Result (*Function)(Arguments...)>
struct Guard<Function> {
  static Result call(Arguments... arguments) {
    try {
      return Function(std::forward<Arguments>(arguments)...);
    } catch (...) {
      record_failure();
      return Result();
    }
  }
};

/// `Function`, made to return an empty result where it would throw: a C++ exception that reached JavaScript would
/// leak stack and heap. Bind a constructor as a function that returns a `unique_ptr`, and a method as a function whose
/// first parameter is the object.
template <auto Function>
constexpr auto guarded = &Guard<Function>::call;

/// A JavaScript typed array of `T`. Both directions copy, because memory growth empties every view of the heap.
template <typename T>
struct TypedArray : emscripten::val {
  TypedArray() = default;
  explicit TypedArray(const val& array) : val(array) {}
  explicit TypedArray(std::span<const T> values) : val(view_of(values).template call<val>("slice")) {}

  [[nodiscard]] std::size_t size() const { return (*this)["length"].template as<std::size_t>(); }

  /// `target` has `size()` elements.
  void copy_to(std::span<T> target) const {
    view_of(target).template call<void>("set", static_cast<const val&>(*this));
  }

  [[nodiscard]] std::vector<T> to_vector() const {
    std::vector<T> values(size());
    copy_to(values);
    return values;
  }

 private:
  static val view_of(std::span<const T> values) {
    return val(emscripten::typed_memory_view(values.size(), values.data()));
  }
};

using Uint8Array = TypedArray<std::uint8_t>;
using Int32Array = TypedArray<std::int32_t>;
using Float32Array = TypedArray<float>;
using Float64Array = TypedArray<double>;

/// A JavaScript array of a bound type. Name it once for the declarations: `register_type<List<Box>>("Box[]")`.
template <typename T>
struct List : emscripten::val {
  List() = default;
  explicit List(const val& items) : val(items) {}
  explicit List(const std::vector<T>& items) : val(array(items.begin(), items.end())) {}

  [[nodiscard]] std::vector<T> to_vector() const { return emscripten::vecFromJSArray<T>(*this); }
};

}  // namespace familiar::bindings
