// Lets a test assert which error a call fails with.
#pragma once

#include <string>

#include "base/error.h"

namespace familiar {

/// "code: message" of the `Error` that `call` throws, or "no error".
template <typename Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return std::string(error.code()) + ": " + error.what();
  }
  return "no error";
}

}  // namespace familiar
