// Tests that the pack reader takes whole, consistent packs and nothing else.
#include "nn/pack.h"

#include <gmock/gmock.h>

#include "convert/quantize.h"
#include "support/errors.h"
#include "support/graphs.h"

namespace familiar::nn {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Model small_model() {
  GraphBuilder builder(6, 1);
  builder.add({.op = Operator::kConvolution, .activation = Activation::kPrelu, .kernel = 3, .channels = 4});
  builder.add({.op = Operator::kDepthwise, .kernel = 3, .border_before = 1, .border_after = 1});
  builder.add({.op = Operator::kConvolution, .residual = 1, .channels = 5});
  Model model = convert::quantize(builder.graph, false);
  model.identity = "small";
  return model;
}

std::string refusal_of(ByteView pack) {
  return error_of([&] { read_pack(pack); });
}

TEST(Pack, ReadsBackWhatWasWritten) {
  const Bytes pack = write_pack(small_model());
  const Model model = read_pack(pack);
  EXPECT_EQ(model.identity, "small");
  EXPECT_EQ(model.layers.back().side, 4);
  EXPECT_EQ(write_pack(model), pack);
}

TEST(Pack, RefusesEveryCutAndEveryChangedByte) {
  Bytes pack = write_pack(small_model());
  for (std::size_t at = 0; at < pack.size(); ++at) {
    EXPECT_THAT(refusal_of(std::span(pack).first(at)), StartsWith("invalid-model")) << at;
    pack[at] ^= 0x10;
    EXPECT_THAT(refusal_of(pack), StartsWith("invalid-model")) << at;
    pack[at] ^= 0x10;
  }
}

TEST(Pack, RefusesLayersThatDoNotFitTogether) {
  const auto refusal_after = [](const auto& change) {
    Model model = small_model();
    change(model);
    return refusal_of(write_pack(model));
  };
  EXPECT_THAT(refusal_after([](Model& model) { model.layers[2].input = 3; }), HasSubstr("input is 3"));
  EXPECT_THAT(refusal_after([](Model& model) { model.layers[2].input = 0; }), HasSubstr("suit its input"));
  EXPECT_THAT(refusal_after([](Model& model) { model.layers[2].stride = 2; }), HasSubstr("suit its residual"));
  EXPECT_THAT(refusal_after([](Model& model) { model.layers[1].slopes[0] = NAN; }), HasSubstr("factor"));
  EXPECT_THAT(refusal_after([](Model& model) { model.input_side = 513; }), HasSubstr("from 1 to 512"));
}

}  // namespace
}  // namespace familiar::nn
