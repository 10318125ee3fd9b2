// Runs one packed network.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/bytes.h"

namespace familiar::nn {

/// A network from a square RGBA picture to float tensors. It plans its memory once, so a run allocates nothing.
class Network {
 public:
  /// Fails with `invalid-model` if `pack` is damaged, and with `broken-simd` if the engine computes wrongly.
  explicit Network(ByteView pack);
  Network(Network&&) noexcept;
  Network& operator=(Network&&) noexcept;
  ~Network();

  /// The SHA-256, in hex, of the file that was packed. It is the same in both binaries and across pack formats.
  [[nodiscard]] const std::string& identity() const;

  [[nodiscard]] int input_side() const;

  /// Where the caller draws the picture: `input_side()` rows of `input_side()` RGBA pixels. Alpha is ignored, and the
  /// pack knows the range of values that the network was trained on.
  std::span<std::uint8_t> input();

  void run();

  [[nodiscard]] int output_count() const;

  /// An output of the last run, channel-last, in the order of the TFLite file's outputs.
  [[nodiscard]] std::span<const float> output(int index) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace familiar::nn
