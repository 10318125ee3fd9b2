// The one error type of the core.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace familiar {

/// Bad input. `code` is a literal from `ErrorCode` in the TypeScript package, where this becomes a `FamiliarError`.
class Error : public std::runtime_error {
 public:
  Error(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] const char* code() const { return code_; }

 private:
  const char* code_;
};

/// A number as a message shows it: whole numbers in full, others to six significant digits.
std::string to_text(double number);

/// Throws an `Error` whose message is the parts, strings and numbers, joined. A message names the field, its value
/// and the rule. Streams and `std::format` would each add 100 KB to the binary.
template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const char* code, const Parts&... parts) {
  std::string message;
  const auto append = [&message]<typename Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      message += to_text(static_cast<double>(part));
    } else {
      message += std::string_view(part);
    }
  };
  (append(parts), ...);
  throw Error(code, message);
}

/// Fails with `invalid-argument` unless `holds`.
template <typename... Parts>
void require(bool holds, const Parts&... parts) {
  if (!holds) fail("invalid-argument", parts...);
}

}  // namespace familiar
