// Confirms the start-up check's answers in builds that use no WebAssembly.
#include "nn/known_answer.h"

#include <gmock/gmock.h>

#include "support/errors.h"

namespace familiar::nn {
namespace {

TEST(KnownAnswer, AcceptsASoundEngineAndNoOther) {
  for (const Products products : {Products::kWords, Products::kBytePairs, Products::kByteQuads}) {
    const std::uint32_t hash = known_answer_hash(products);
    EXPECT_EQ(error_of([&] { check_known_answer(products, hash); }), "no error");
    EXPECT_THAT(error_of([&] { check_known_answer(products, hash + 1); }), testing::StartsWith("broken-simd"));
  }
}

}  // namespace
}  // namespace familiar::nn
