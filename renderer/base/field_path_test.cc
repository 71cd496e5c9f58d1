#include "renderer/base/field_path.h"

#include "gtest/gtest.h"

namespace frameproof {
namespace {

TEST(FieldPathTest, APathGrowsOutwardsAndCanBeTakenApart) {
  const absl::Status error =
      In("scene", In(Item("fonts", 1), AtField("file", Invalid("a.b: c: d"))));
  EXPECT_EQ(error.message(), "scene.fonts[1].file: a.b: c: d");
  EXPECT_EQ(FieldOf(error), "scene.fonts[1].file");
  EXPECT_EQ(FieldOf(OutOf("scene", error).value()), "fonts[1].file");
  EXPECT_EQ(OutOf("scene.fonts[1].file", error), Invalid("a.b: c: d"));
  EXPECT_EQ(OutOf("scene.font", error), std::nullopt);
}

TEST(FieldPathTest, AFileNameThatLooksLikeAPathIsNone) {
  const absl::Status error = At("scene.png", InvalidField("width", "it is 0"));
  EXPECT_EQ(FieldOf(error), "");
  EXPECT_EQ(OutOf("scene", error), std::nullopt);
  EXPECT_EQ(In("goldens", error).message(), "goldens: scene.png: width: it is 0");
}

}  // namespace
}  // namespace frameproof
