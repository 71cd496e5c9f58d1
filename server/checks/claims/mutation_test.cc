// Takes sequences that hold, breaks each frame in turn, and requires the claim to notice.

#include "server/checks/claims/testing.h"

namespace frameproof::testing {
namespace {

// A small game. Each part is the operations of one layer.
struct Toy {
  std::string ground = R"(ops { fill: "#FFFFFF" })";
  std::string world = Rocks(0);
  std::string clock = R"(ops { text { text: "{tick}" x: 30 y: 1 width: 24 color: "#000000" } })";
  std::string hud = Hud(R"(text: "HP" x: 1)");
  std::string lid;

  static std::string Rocks(int shift) {
    std::string ops;
    for (int x = -40; x < 140; x += 11) {
      absl::StrAppend(&ops, "ops { rect { x: ", x + shift, " y: ", 16 + x * x % 5,
                      " width: ", 2 + x * x % 3, R"( height: 3 color: "#000000" } })");
    }
    return ops;
  }

  static std::string Hud(const std::string& text, const std::string& color = "#000000") {
    return absl::StrCat("ops { text { y: 1 width: 18 color: \"", color, "\" ", text, " } }");
  }

  pb::Scene Scene() const {
    return Parse<pb::Scene>(absl::StrCat(
        "canvas { width: 56 height: 28 } layers { name: \"ground\" space: SCREEN ", ground,
        "} layers { name: \"world\" ", world, "} layers { name: \"clock\" space: SCREEN ", clock,
        "} layers { name: \"hud\" space: SCREEN ", hud, "} layers { name: \"lid\" space: SCREEN ",
        lid, "}"));
  }
};

std::string Patch(int x, int y, int width, int height, const std::string& color) {
  return absl::StrCat("ops { rect { x: ", x, " y: ", y, " width: ", width, " height: ", height,
                      " color: \"", color, "\" } }");
}

// A patch of the world that is in view from every camera, and clear of the rocks.
std::string Speck() { return Patch(26, 13, 1, 1, "#000000"); }

struct Subject {
  std::string claim;
  std::vector<Toy> mutants;
  bool in_color = true;
  bool in_one_bit = true;
  bool captured = true;
  // A frame at either end of a run has no way to come back.
  bool at_ends = true;
  Toy sound;
};

std::vector<Subject> Subjects() {
  const Toy game;
  const Toy blank{.world = "", .clock = "", .hud = ""};
  return {
      {R"(pan_invariance { layers: "hud" })",
       {{.hud = Toy::Hud(R"(text: "HP" x: 2)")},
        {.hud = game.hud + Patch(20, 3, 1, 1, "#FFFFFF")},
        {.hud = ""},
        {.lid = Patch(1, 1, 1, 1, "#FFFFFF")}}},
      {R"(tick_delta { must_change: "clock" })",
       {{.world = game.world + Speck()},
        {.hud = Toy::Hud(R"(text: "HF" x: 1)")},
        {.clock = ""},
        {.lid = Patch(30, 0, 26, 10, "#000000")}}},
      {R"(scroll { layers: "world" })",
       {{.world = Toy::Rocks(1)}, {.world = game.world + Speck()}, {.world = ""}}},
      {"regions { may_change { x: 30 width: 26 height: 10 } may_change { y: 10 width: 56 height: "
       "18 } }",
       {{.lid = Patch(25, 2, 1, 1, "#000000")}, {.hud = ""}}},
      {.claim = R"(palette { colors: ["#000000", "#FFFFFF"] })",
       .mutants = {{.lid = Patch(9, 9, 1, 1, "#000001")}, {.lid = Patch(1, 1, 1, 1, "#FFFFFF80")}},
       .in_one_bit = false},
      {.claim = R"(palette { colors: "#FFFFFF" })",
       .mutants = {{.world = Speck(), .clock = "", .hud = ""}},
       .in_color = false,
       .captured = false,
       .sound = blank},
      {R"(legible { layers: "hud" })",
       {{.ground = game.ground + Patch(0, 0, 20, 10, "#000000"),
         .hud = Toy::Hud(R"(text: "HP" x: 1)", "#00000000")},
        {.hud = ""},
        {.lid = Patch(0, 0, 9, 5, "#FFFFFF")},
        {.lid = Patch(0, 0, 9, 5, "#000000")},
        {.hud = game.hud + Patch(0, 0, 20, 10, "#000000")}}},
      {"pan_invariance { regions { width: 20 height: 10 } }",
       {{.hud = Toy::Hud(R"(text: "HP" x: 2)")}, {.hud = ""}}},
      {"scroll { except { width: 56 height: 10 } }",
       {{.world = Toy::Rocks(1)}, {.world = game.world + Speck()}}},
      {R"(steady { layers: "hud" })", {{.hud = ""}}},
      {.claim = R"(steady { layers: "hud" })",
       .mutants = {{.hud = Toy::Hud(R"(text: "HP" x: 2)")}},
       .at_ends = false},
      {.claim = "steady { regions { width: 20 height: 10 } }",
       .mutants = {{.hud = ""}},
       .at_ends = false},
      {.claim = "flicker { max_pixels: 300 }",
       .mutants = {{.lid = Patch(0, 0, 56, 14, "#000000")}},
       .in_color = false},
      {.claim = R"(text_fits { layers: "hud" })",
       .mutants = {{.hud = Toy::Hud(R"(text: "HEAL" x: 1)")},
                   {.hud = Toy::Hud(R"(text: "HP" x: -1)")},
                   {.hud = Toy::Hud(R"(text: "猫" x: 1)")},
                   {.hud = Toy::Hud(R"(text: "" x: 1)")}},
       .captured = false},
  };
}

struct Shape {
  std::string frames;
  // A capture can't draw the frames that a script doesn't show.
  bool can_be_captured = true;
};

std::vector<Shape> Shapes(std::mt19937& random) {
  const int x = Between(random, -6, 2);
  const int tick = Between(random, 0, 7);
  const auto camera = [&](int by) { return absl::StrCat("{ x: ", x + by, " }"); };
  std::vector<std::string> views;
  for (const int step : {0, 1, 1}) {
    for (const int by : {0, 0, Between(random, 1, 4)})
      views.push_back(absl::StrCat("views { tick: ", tick + step, " camera ", camera(by), " }"));
  }
  views.push_back(views.back());
  for (const int by : {1, 2, 3, 4}) {
    for (const int step : {0, 1})
      views.push_back(absl::StrCat("views { tick: ", tick + step, " camera ", camera(by), " }"));
  }
  std::string listed;
  for (; !views.empty(); views.pop_back()) {
    std::swap(views[random() % views.size()], views.back());
    listed += views.back();
  }
  const std::string ticks = absl::StrCat("tick_range { from: ", tick, " to: ", tick + 1, " }");
  const std::string start = absl::StrCat("start { tick: ", tick, " to ", camera(0), " }");
  return {
      {absl::StrCat("seeds: [1, 2] ", ticks, "pan { from ", camera(0), " to ", camera(5),
                    " step: 2 }")},
      {absl::StrCat(ticks, "camera_area { x: ", x, " y: -1 width: 2 height: 2 }")},
      {absl::StrCat("ticks: [3, 3, 4, 4] cameras: [", camera(0), ",", camera(0), ",", camera(3),
                    ",", camera(3), "]")},
      {listed},
      {absl::StrCat("script { ticks_per_frame: 1 ", start, "steps { hold: 2 } steps { to ",
                    camera(4), " frames: 5 ease: IN_OUT hold: 2 } }"),
       false},
      {absl::StrCat("script { ", start, "steps { to ", camera(2),
                    " hold: 1 } steps { hold: 2 ticks_per_frame: 1 } steps { to ", camera(0),
                    " } }"),
       false},
  };
}

// Sound frames, but for one.
class Spliced final : public FrameProvider {
 public:
  Spliced(const FrameProvider& sound, const FrameProvider& mutant, int64_t broken)
      : sound_(sound), mutant_(mutant), broken_(broken) {}

  std::span<const LayerInfo> layers() const override { return sound_.layers(); }
  std::optional<SceneInfo> scene() const override { return sound_.scene(); }
  Origin origin() const override { return sound_.origin(); }
  Pace pace() const override { return sound_.pace(); }
  std::unique_ptr<FrameSource> MakeSource(int /*lowest_layer*/) const override {
    return std::make_unique<Source>(sound_.MakeSource(0), mutant_.MakeSource(0), broken_);
  }

 private:
  struct Source final : FrameSource {
    Source(std::unique_ptr<FrameSource> sound, std::unique_ptr<FrameSource> mutant, int64_t broken)
        : sound(std::move(sound)), mutant(std::move(mutant)), broken(broken) {}
    absl::StatusOr<Frame*> Get(FrameId id) override {
      return (id == FrameId::Shown(broken) ? mutant : sound)->Get(id);
    }

    std::unique_ptr<FrameSource> sound;
    std::unique_ptr<FrameSource> mutant;
    int64_t broken;
  };

  const FrameProvider& sound_;
  const FrameProvider& mutant_;
  int64_t broken_;
};

// Claim 0 is the one under test. The others hold, and must cover nothing for it.
void ExpectNoSurvivor(const Subject& subject, const Shape& shape, const std::string& target) {
  SCOPED_TRACE(absl::StrCat(subject.claim, " on ", target, " ", shape.frames));
  const auto job = Parse<pb::Job>(
      absl::StrCat("frames { targets: ", target, " ", shape.frames, " } claims { ", subject.claim,
                   " } claims { regions { may_change { y: 1 width: 56 height: 27 } } }"));
  const Sequence sequence = Sequence::Of(job).value();
  const std::unique_ptr<FrameProvider> sound = Render(subject.sound.Scene(), sequence);
  ASSERT_EQ(Check(job, sequence, *sound).claims(0).reason(), "");
  const bool captures = subject.captured && shape.can_be_captured;
  const Captured sound_capture = captures ? Captured(sequence, *sound) : Captured();
  if (captures) {
    ASSERT_EQ(sound_capture.Check(job).claims(0).reason(), "");
  }

  for (size_t i = 0; i < subject.mutants.size(); ++i) {
    const std::unique_ptr<FrameProvider> mutant = Render(subject.mutants[i].Scene(), sequence);
    Captured both = captures ? Captured(sequence, *mutant, "mutant") : Captured();
    const pb::Capture broken = both.manifest;
    both.files.insert(sound_capture.files.begin(), sound_capture.files.end());
    for (int k = 0; k < sequence.size(); ++k) {
      const bool inside =
          sequence.Previous(k) && k + 1 < sequence.size() && sequence.Previous(k + 1);
      if (!inside && !subject.at_ends) continue;
      EXPECT_FALSE(Check(job, sequence, Spliced(*sound, *mutant, k)).claims(0).passed())
          << "mutant " << i << " of rendered frame " << k;
      if (!captures) continue;
      both.manifest = sound_capture.manifest;
      *both.manifest.mutable_frames(k) = broken.frames(k);
      EXPECT_FALSE(both.Check(job).claims(0).passed())
          << "mutant " << i << " of captured frame " << k;
    }
  }
}

TEST(MutationTest, NoBrokenFrameGetsThrough) {
  std::mt19937 random(20270102);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  for (const Subject& subject : Subjects()) {
    for (const Shape& shape : Shapes(random)) {
      if (subject.in_color) ExpectNoSurvivor(subject, shape, "COLOR");
      if (subject.in_one_bit) ExpectNoSurvivor(subject, shape, "ONE_BIT");
    }
  }
}

TEST(MutationTest, EveryKindOfClaimIsMutated) {
  std::set<int> kinds;
  for (const Subject& subject : Subjects())
    kinds.insert(Parse<pb::Claim>(subject.claim).kind_case());
  EXPECT_EQ(std::ssize(kinds), pb::Claim::descriptor()->FindOneofByName("kind")->field_count());
}

}  // namespace
}  // namespace frameproof::testing
