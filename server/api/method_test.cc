#include "server/api/method.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace frameproof {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(MethodsOfTest, NamesAMethodThatHasNoHandler) {
  EXPECT_THAT([] { MethodsOf(kRenderService, {}); },
              ThrowsMessage<std::logic_error>(HasSubstr("FrameproofService.Render needs a Unary")));
}

TEST(MethodsOfTest, RefusesAHandlerOfTheWrongKind) {
  const Handler streaming = Streaming<pb::RenderRequest>(Access::kRead, nullptr);
  EXPECT_THAT([&] { MethodsOf(kRenderService, {streaming}); },
              ThrowsMessage<std::logic_error>(HasSubstr("FrameproofService.Render needs a Unary")));
}

}  // namespace
}  // namespace frameproof
