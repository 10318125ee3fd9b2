// Writes plain values as little-endian bytes, and reads them back without ever passing the end.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.h"

namespace familiar {

static_assert(std::endian::native == std::endian::little, "Values are copied as they lie in memory");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Appends values to a buffer. A list or a string is a 32-bit count and then its elements.
class ByteWriter {
 public:
  template <typename T>
    requires std::is_arithmetic_v<T>
  void write(T value) {
    write_array(std::span<const T>(&value, 1));
  }

  /// The elements alone, without their count.
  template <typename T>
  void write_array(std::span<const T> values) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
    bytes_.insert(bytes_.end(), first, first + values.size_bytes());
  }

  template <typename T>
  void write_list(std::span<const T> values) {
    write(static_cast<std::uint32_t>(values.size()));
    write_array(values);
  }

  void write_string(std::string_view text) { write_list(std::span(text)); }

  [[nodiscard]] ByteView bytes() const { return bytes_; }
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/// Reads what `ByteWriter` wrote from bytes that it does not own. A read past the end fails with `error_code`, before
/// anything is allocated for it.
class ByteReader {
 public:
  ByteReader(ByteView bytes, const char* error_code) : rest_(bytes), error_code_(error_code) {}

  template <typename T>
    requires std::is_arithmetic_v<T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  template <typename T>
  std::vector<T> read_array(std::uint32_t count) {
    const ByteView source = take(std::uint64_t{count} * sizeof(T));
    std::vector<T> values(count);
    if (count > 0) std::memcpy(values.data(), source.data(), source.size());
    return values;
  }

  template <typename T>
  std::vector<T> read_list() {
    return read_array<T>(read<std::uint32_t>());
  }

  std::string read_string() {
    const ByteView text = take(read<std::uint32_t>());
    return {text.begin(), text.end()};
  }

  ByteView take(std::uint64_t size) {
    if (size > rest_.size())
      fail(error_code_, "The file is cut short: ", size, " bytes are needed and ", rest_.size(), " are left.");
    const ByteView taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

 private:
  ByteView rest_;
  const char* error_code_;
};

}  // namespace familiar
