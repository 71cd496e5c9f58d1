#include "renderer/scene/testing.h"

namespace frameproof {
namespace {

TEST(RedrawTest, DrawingOnlyTheChangesGivesTheWholeFrame) {
  const auto message = testing::Parse<pb::Scene>(R"(
    canvas { width: 100 height: 50 }
    layers {
      name: "screen"
      ops { disc { x: 40 y: 20 radius: 18 color: "#808080" } }
      ops { glyphs { x: 3 y: 5 see_through: true lines: "{a} {b}" lines: "{b}" } }
      ops { line { from { x: 0 y: 0 } to { x: 99 y: 49 } color: "#000000" } }
    })");
  testing::Random random(1);
  const std::unique_ptr<const Scene> scene = Scene::Compile(message, nullptr).value();
  const auto random_inputs = [&] {
    pb::View view;
    for (const char* name : {"a", "b"})
      (*view.mutable_variables())[name] = absl::StrCat(random.Between(95, 105));
    return scene->Bind(view).value();
  };
  int partial_redraws = 0;
  for (int round = 0; round < 100; ++round) {
    const Inputs first = random_inputs();
    const Inputs second = random_inputs();
    const Point camera{random.Between(-9, 9), random.Between(-9, 9)};
    Renderer earlier(*scene);
    Renderer later(*scene);
    ASSERT_TRUE(
        earlier.SetView({.camera = camera, .target = Target::kOneBit, .inputs = &first}).ok());
    ASSERT_TRUE(
        later.SetView({.camera = camera, .target = Target::kOneBit, .inputs = &second}).ok());
    Image earlier_frame;
    Image redrawn;
    Image whole;
    earlier.Draw(earlier_frame);
    const std::span<const Rect> areas = later.DrawChanged(earlier, earlier_frame, redrawn);
    partial_redraws += !areas.empty() && areas[0] != redrawn.bounds();
    later.Draw(whole);
    ASSERT_EQ(testing::FirstDifference(redrawn, whole), "") << "round " << round;
  }
  EXPECT_GT(partial_redraws, 50);
}

// After some frames, a renderer keeps the valley's still parts, and dithered copies of its sheets.
TEST(RedrawTest, ALongUsedRendererDrawsAsAFreshOneDoes) {
  const auto message = testing::Parse<pb::Scene>("world {} canvas { width: 160 height: 120 }");
  const auto scene = Scene::Compile(message, nullptr).value();
  const Inputs indexed = scene->Bind({}).value();
  const Inputs blended =
      scene->Bind(testing::Parse<pb::View>(R"(text { text: "A" color: "#FFFFFF80" })")).value();
  testing::Random random(1);
  Renderer used(*scene);
  View view;
  for (const auto& [target, inputs] : {std::pair(Target::kOneBit, &indexed),
                                       {Target::kColor, &blended},
                                       {Target::kColor, &indexed}}) {
    for (int round = 0; round < 1200; ++round) {
      view = {.seed = static_cast<uint32_t>(round / 600 + (target == Target::kColor)),
              .tick = round,
              .camera = view.camera + Point{random.Between(-4, 4), random.Between(-3, 3)},
              .target = target,
              .inputs = inputs};
      std::array<Image, 2> frames;
      ASSERT_TRUE(used.SetView(view).ok());
      used.Draw(frames[0]);
      if (round % 13 != 0) continue;
      Renderer fresh(*scene);
      ASSERT_TRUE(fresh.SetView(view).ok());
      fresh.Draw(frames[1]);
      ASSERT_EQ(testing::FirstDifference(frames[0], frames[1]), "") << "round " << round;
    }
  }
}

}  // namespace
}  // namespace frameproof
