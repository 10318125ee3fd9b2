// Checked access to the tensors and operations of a TFLite file.
#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/linear_algebra.h"
#include "convert/tflite_generated.h"

namespace familiar::convert {

/// The TFLite operators that the converter knows, by their numbers in the file.
enum class Builtin : std::uint8_t {
  kAdd = 0,
  kConcatenation = 2,
  kConvolution = 3,
  kDepthwise = 4,
  kDequantize = 6,
  kMaxPool = 17,
  kMultiply = 18,
  kRelu = 19,
  kReshape = 22,
  kResizeBilinear = 23,
  kPad = 34,
  kSubtract = 41,
  kPrelu = 54,
  kAbs = 101,
};

/// Fails with `invalid-model` unless `holds`.
template <typename... Parts>
void expect(bool holds, const Parts&... parts) {
  if (!holds) fail("invalid-model", "The TFLite file cannot be packed: ", parts..., ".");
}

/// A view of bytes that it does not own. Every method fails with `invalid-model` where the file is damaged.
class TfliteFile {
 public:
  /// Also fails, naming them all, if the file has operators other than `Builtin`.
  explicit TfliteFile(ByteView bytes);

  [[nodiscard]] const tflite::Subgraph& subgraph() const { return *file_->subgraphs()->Get(0); }
  [[nodiscard]] Builtin builtin(const tflite::Operation& operation) const;
  [[nodiscard]] std::vector<int> shape(int tensor) const;

  /// A constant tensor's elements. It is empty for a tensor that the network computes.
  [[nodiscard]] Vector constant(int tensor) const;

 private:
  [[nodiscard]] const tflite::Code& code_of(const tflite::Operation& operation) const;
  [[nodiscard]] const tflite::Tensor& tensor_at(int index) const;

  const tflite::File* file_;
};

}  // namespace familiar::convert
