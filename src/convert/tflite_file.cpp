// Checked access to the tensors and operations of a TFLite file.
#include "convert/tflite_file.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace familiar::convert {
namespace {

int number_of(const tflite::Code& code) { return std::max<int>(code.short_code(), code.code()); }

bool is_known(int number) {
  using enum Builtin;
  constexpr std::array kKnown{kAdd,  kConcatenation, kConvolution,    kDepthwise, kDequantize, kMaxPool, kMultiply,
                              kRelu, kReshape,       kResizeBilinear, kPad,       kSubtract,   kPrelu,   kAbs};
  return std::ranges::any_of(kKnown, [&](Builtin known) { return static_cast<int>(known) == number; });
}

/// TensorFlow's name for an operator that we lack. Those not usual in image networks are given by number.
std::string name_of(const tflite::Code& code) {
  static const std::map<int, const char*> names{
      {1, "AVERAGE_POOL_2D"},
      {5, "DEPTH_TO_SPACE"},
      {9, "FULLY_CONNECTED"},
      {11, "L2_NORMALIZATION"},
      {12, "L2_POOL_2D"},
      {13, "LOCAL_RESPONSE_NORMALIZATION"},
      {14, "LOGISTIC"},
      {20, "RELU_N1_TO_1"},
      {21, "RELU6"},
      {25, "SOFTMAX"},
      {26, "SPACE_TO_DEPTH"},
      {28, "TANH"},
      {36, "GATHER"},
      {37, "BATCH_TO_SPACE_ND"},
      {38, "SPACE_TO_BATCH_ND"},
      {39, "TRANSPOSE"},
      {40, "MEAN"},
      {42, "DIV"},
      {43, "SQUEEZE"},
      {45, "STRIDED_SLICE"},
      {47, "EXP"},
      {49, "SPLIT"},
      {53, "CAST"},
      {55, "MAXIMUM"},
      {57, "MINIMUM"},
      {59, "NEG"},
      {60, "PADV2"},
      {65, "SLICE"},
      {67, "TRANSPOSE_CONV"},
      {70, "EXPAND_DIMS"},
      {74, "SUM"},
      {75, "SQRT"},
      {76, "RSQRT"},
      {77, "SHAPE"},
      {78, "POW"},
      {82, "REDUCE_MAX"},
      {83, "PACK"},
      {88, "UNPACK"},
      {92, "SQUARE"},
      {97, "RESIZE_NEAREST_NEIGHBOR"},
      {98, "LEAKY_RELU"},
      {99, "SQUARED_DIFFERENCE"},
      {100, "MIRROR_PAD"},
      {102, "SPLIT_V"},
      {111, "ELU"},
      {114, "QUANTIZE"},
      {117, "HARD_SWISH"},
      {124, "DENSIFY"},
      {126, "BATCH_MATMUL"},
      {150, "GELU"},
  };
  if (code.custom_name()) return code.custom_name()->str();
  const auto found = names.find(number_of(code));
  return found == names.end() ? "builtin operator " + to_text(number_of(code)) : found->second;
}

template <typename Element>
Vector to_floats(ByteView bytes) {
  const std::vector<Element> elements =
      ByteReader(bytes, "invalid-model").read_array<Element>(bytes.size() / sizeof(Element));
  Vector floats(elements.size());
  std::ranges::transform(elements, floats.begin(), [](Element element) { return static_cast<float>(element); });
  return floats;
}

Vector to_floats(tflite::Element element, ByteView bytes) {
  if (element == tflite::Element::Float32) return to_floats<float>(bytes);
  if (element == tflite::Element::Float16) return to_floats<Eigen::half>(bytes);
  expect(element == tflite::Element::Int32, "its weights are quantized; use the float model");
  return to_floats<std::int32_t>(bytes);
}

}  // namespace

TfliteFile::TfliteFile(ByteView bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  expect(tflite::VerifyFileBuffer(verifier), "it is damaged, or is not a TFLite file");
  file_ = tflite::GetFile(bytes.data());
  expect(!file_->subgraphs()->empty(), "it holds no network");

  std::set<std::string> lacking;
  for (const tflite::Operation* operation : *subgraph().operations()) {
    if (const tflite::Code& code = code_of(*operation); !is_known(number_of(code))) lacking.insert(name_of(code));
  }
  std::string list;
  for (const std::string& name : lacking) list += (list.empty() ? "" : ", ") + name;
  expect(lacking.empty(), "it uses operators that the engine lacks: ", list);
}

Builtin TfliteFile::builtin(const tflite::Operation& operation) const {
  return static_cast<Builtin>(number_of(code_of(operation)));
}

std::vector<int> TfliteFile::shape(int tensor) const {
  const auto* sizes = tensor_at(tensor).shape();
  return sizes ? std::vector<int>(sizes->begin(), sizes->end()) : std::vector<int>();
}

Vector TfliteFile::constant(int tensor) const {
  const tflite::Tensor& described = tensor_at(tensor);
  expect(described.buffer() < file_->buffers()->size(), "tensor ", tensor, " has no buffer");
  const auto* data = file_->buffers()->Get(described.buffer())->data();
  if (!data || data->empty()) return {};
  Vector values = to_floats(described.element(), {data->data(), data->size()});
  expect(values.allFinite(), "tensor ", tensor, " holds NaN or infinity");
  return values;
}

const tflite::Code& TfliteFile::code_of(const tflite::Operation& operation) const {
  expect(operation.code_index() < file_->codes()->size(), "an operation has no operator");
  return *file_->codes()->Get(operation.code_index());
}

const tflite::Tensor& TfliteFile::tensor_at(int index) const {
  expect(static_cast<unsigned>(index) < subgraph().tensors()->size(), "there is no tensor ", index);
  return *subgraph().tensors()->Get(index);
}

}  // namespace familiar::convert
