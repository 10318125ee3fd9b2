// Tests the translation of TFLite files, on files written here whose results are worked out by hand.
#include "convert/import.h"

#include <gmock/gmock.h>

#include "convert/convert.h"
#include "convert/evaluate.h"
#include "convert/tflite_file.h"
#include "support/errors.h"

namespace familiar::convert {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Writes a file whose input, tensor 0, is one RGB pixel, and whose output is that of the last operation.
class FileWriter {
 public:
  FileWriter() { add_tensor({1, 1, 1, 3}); }

  int add_tensor(const std::vector<int>& shape, const std::vector<float>& values = {}) {
    const auto data =
        builder_.CreateVector(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(float));
    buffers_.push_back(tflite::CreateBuffer(builder_, data));
    tensors_.push_back(tflite::CreateTensorDirect(builder_, &shape, tflite::Element::Float32, buffers_.size() - 1));
    return static_cast<int>(tensors_.size()) - 1;
  }

  int apply(Builtin builtin, const std::vector<int>& inputs, tflite::Options kind = {},
            flatbuffers::Offset<void> options = 0) {
    outputs_ = {add_tensor({})};
    codes_.push_back(tflite::CreateCode(builder_, 0, 0, 1, static_cast<int>(builtin)));
    operations_.push_back(
        tflite::CreateOperationDirect(builder_, codes_.size() - 1, &inputs, &outputs_, kind, options));
    return outputs_[0];
  }

  /// Gives `red + 1` and `-green - blue`.
  int convolve(tflite::Fused fused = {}) {
    const std::vector<int> inputs{0, add_tensor({2, 1, 1, 3}, {1, 0, 0, 0, -1, -1}), add_tensor({2}, {1, 0})};
    const auto options = tflite::CreateConvolutionOptions(builder_, tflite::Padding::Same, 1, 1, fused);
    return apply(Builtin::kConvolution, inputs, tflite::Options::ConvolutionOptions, options.Union());
  }

  Bytes finish() {
    const std::vector<int> inputs{0};
    const std::vector subgraphs{tflite::CreateSubgraphDirect(builder_, &tensors_, &inputs, &outputs_, &operations_)};
    tflite::FinishFileBuffer(builder_, tflite::CreateFileDirect(builder_, 3, &codes_, &subgraphs, nullptr, &buffers_));
    return {builder_.GetBufferPointer(), builder_.GetBufferPointer() + builder_.GetSize()};
  }

 private:
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<flatbuffers::Offset<tflite::Buffer>> buffers_;
  std::vector<flatbuffers::Offset<tflite::Tensor>> tensors_;
  std::vector<flatbuffers::Offset<tflite::Code>> codes_;
  std::vector<flatbuffers::Offset<tflite::Operation>> operations_;
  std::vector<int> outputs_;
};

std::vector<float> output_of(FileWriter& writer) {
  const Bytes rgba{12, 14, 16, 255};
  const Vector output = evaluate(import_tflite(writer.finish(), {.center = 10, .range = 2}), rgba).outputs[0];
  return {output.begin(), output.end()};
}

std::string packing_error(ByteView file) {
  return error_of([&] { convert(file, {}); });
}

TEST(Import, NormalizesAndConvolves) {
  FileWriter writer;
  writer.convolve();
  EXPECT_THAT(output_of(writer), ElementsAre(2, -5));
}

TEST(Import, AppliesAFusedRelu) {
  FileWriter writer;
  writer.convolve(tflite::Fused::Relu);
  EXPECT_THAT(output_of(writer), ElementsAre(2, 0));
}

TEST(Import, ReadsPreluSpelledWithAbs) {
  FileWriter writer;
  const int x = writer.convolve();
  const int doubled_negative = writer.apply(Builtin::kSubtract, {x, writer.apply(Builtin::kAbs, {x})});
  const int scaled = writer.apply(Builtin::kMultiply, {writer.add_tensor({2}, {7, -1.5}), doubled_negative});
  writer.apply(Builtin::kAdd, {writer.apply(Builtin::kRelu, {x}), scaled});
  EXPECT_THAT(output_of(writer), ElementsAre(2, 15));
}

TEST(Import, NamesEveryOperatorThatTheEngineLacks) {
  FileWriter writer;
  for (const int number : {9, 40, 9, 200}) writer.apply(static_cast<Builtin>(number), {0});
  EXPECT_THAT(packing_error(writer.finish()), HasSubstr("lacks: FULLY_CONNECTED, MEAN, builtin operator 200."));
}

TEST(Import, RefusesAnActivationThatItWouldGetWrong) {
  FileWriter writer;
  writer.convolve(static_cast<tflite::Fused>(3));
  EXPECT_THAT(packing_error(writer.finish()), HasSubstr("RELU6"));
}

TEST(Import, PacksOrRefusesAFileWithAnyByteChanged) {
  FileWriter writer;
  writer.apply(Builtin::kRelu, {writer.convolve()});
  Bytes file = writer.finish();
  EXPECT_EQ(packing_error(file), "no error");
  EXPECT_THAT(packing_error(std::span(file).first(file.size() / 2)), HasSubstr("damaged"));
  for (std::uint8_t& byte : file) {
    byte ^= 0x02;
    EXPECT_THAT(packing_error(file), testing::AnyOf("no error", testing::StartsWith("invalid-model")));
    byte ^= 0x02;
  }
}

}  // namespace
}  // namespace familiar::convert
