#include "server/checks/claims/testing.h"

namespace frameproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Result = pb::ClaimResult;

MATCHER_P2(Is, outcome, reason, "") {
  *result_listener << Result::Outcome_Name(arg.outcome()) << ": " << arg.reason();
  return arg.outcome() == outcome && ::testing::Value(arg.reason(), HasSubstr(reason));
}
auto IsSound() { return Is(Result::HOLDS, ""); }

std::string Layer(const std::string& name, const std::string& ops,
                  const std::string& space = "space: SCREEN") {
  return absl::StrCat("layers { name: \"", name, "\" ", space, " ", ops, " }");
}
std::string Fill(const std::string& color) { return "ops { fill: \"" + color + "\" }"; }
std::string Text(const std::string& fields) { return "ops { text { " + fields + " } }"; }

pb::Job Job(const std::string& layers, const std::string& frames, const std::string& claim) {
  return Parse<pb::Job>(
      absl::StrCat("scene { canvas { width: 96 height: 32 } variables { key: \"v\" value: \"A\" }",
                   layers, "} frames { ", frames, " } claims { ", claim, " }"));
}
Result Verdict(const std::string& layers, const std::string& frames, const std::string& claim) {
  return CheckRendered(Job(layers, frames, claim)).claims(0);
}

std::string World() {
  return Layer("world", Fill("#FFFFFF") + R"(ops { disc { x: 50 y: 20 radius: 9 color: "#808080" } }
                                        ops { rect { x: 70 y: 12 width: 7 height: 9 color: "#000000" } })",
               "");
}
std::string Hud() { return Layer("hud", Text(R"(text: "{v}{tick}" x: 2 y: 2 color: "#000000")")); }
std::string BlinkingHud() {
  return Layer("hud", Text(R"(text: "{v}" x: 2 y: 2 color: "#000000")"));
}
constexpr char kStill[] = R"(pan_invariance { layers: "hud" })";
constexpr char kScrolls[] = R"(scroll { layers: "world" })";
constexpr char kLegible[] = R"(legible { layers: "hud" })";
constexpr char kFits[] = R"(text_fits { layers: "hud" })";
constexpr char kOnePair[] = "views { camera { x: 0 } } views { camera { x: 1 } }";
constexpr char kThenBlank[] =
    R"(views { tick: 0 } views { tick: 1 variables { key: "v" value: " " } })";

TEST(FrameSetTest, AgreesWithAPlainSet) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat.
  for (int round = 0; round < 200; ++round) {
    std::array<FrameSet, 2> halves;
    std::set<int64_t> plain;
    for (int i = 0; i < 40; ++i) halves[i % 2].Add(*plain.insert(Between(random, 0, 30)).first);
    halves[0].Add(halves[1]);
    ASSERT_EQ(halves[0].size(), std::ssize(plain));
    for (int64_t from = 31, missing = 31; from >= 0; --from) {
      if (!plain.contains(from)) missing = from;
      ASSERT_EQ(halves[0].FirstMissing(from), missing);
    }
  }
}

TEST(CoverageTest, AnotherClaimsPairsAndRepeatedViewsFillNoGap) {
  for (const char* second : {"2", "1"}) {
    pb::Job job =
        Job(World() + Hud(),
            absl::StrCat(kOnePair,
                         "views { camera { x: 9 } tick: 1 } views { camera { x: 9 } tick: ", second,
                         " }"),
            kStill);
    *job.add_claims() = Parse<pb::Claim>(R"(tick_delta { must_change: "hud" })");
    EXPECT_THAT(CheckRendered(job).claims(0),
                Is(Result::GAP,
                   "frame \"tick1_x9_y0\" and 1 more were not judged: the camera never moves"));
  }
}

TEST(CoverageTest, AGapIsAWarningWhereAGoldenSeesTheFrame) {
  pb::Job job = Job(World() + Hud(), absl::StrCat(kOnePair, "views { tick: 1 }"), kStill);
  for (int i = 0; i < 3; ++i) job.add_goldens();
  const pb::RenderSequenceResponse response = CheckRendered(job);
  EXPECT_THAT(response.claims(0), IsSound());
  EXPECT_THAT(response.warnings(),
              ElementsAre(AllOf(HasSubstr("pan-invariance"), HasSubstr("tick1_x0_y0"))));
}

TEST(CoverageTest, AnAbsentSubjectIsAGapUnlessTheClaimAllowsIt) {
  for (const std::string claim : {kStill, kLegible}) {
    const std::string frames = absl::StrCat(kThenBlank, "pan { to { x: 2 } }");
    EXPECT_THAT(Verdict(World() + BlinkingHud(), frames, claim), Is(Result::GAP, "may_be_absent"));
    EXPECT_THAT(Verdict(World() + BlinkingHud(), frames, claim + " may_be_absent: true"),
                IsSound());
    EXPECT_THAT(Verdict(World() + Layer("hud", ""), frames, claim + " may_be_absent: true"),
                Is(Result::GAP, "nothing was examined"));
  }
}

TEST(CoverageTest, MustFailNeedsARealCounterexample) {
  const auto passes = [](const std::string& layers, const std::string& frames,
                         const std::string& claim) {
    return Verdict(layers, frames, claim + " must_fail: true").passed();
  };
  EXPECT_TRUE(passes(World(), kOnePair, R"(pan_invariance { layers: "world" })"));
  EXPECT_FALSE(passes(World() + Layer("hud", Text("text: \" \"")), kOnePair, kStill));
  EXPECT_FALSE(passes(World(), "pan { to { x: 96 } step: 96 }", kScrolls));
  EXPECT_FALSE(passes(World(), kOnePair, "regions { must_change { x: 500 width: 1 height: 1 } }"));
  EXPECT_FALSE(passes(Layer("hud", ""), "", kFits));
  EXPECT_FALSE(Capture(Job(World(), kOnePair, ""))
                   .Check(Job("", "", "flicker { max_rows: 1 } must_fail: true"))
                   .claims(0)
                   .passed());
}

TEST(CoverageTest, FramesWithSeedsOfTheirOwnAreInNoStep) {
  EXPECT_THAT(
      Verdict(World(), "views { tick: 0 } views { tick: 1 } views { seed: 2 camera { x: 9 } }",
              "regions {}"),
      Is(Result::GAP, "same seed and target"));
}

TEST(CoverageTest, SizesAreCheckedBeforeTheyAreUsed) {
  pb::Job job = Job(World(), "camera_area { width: 1073741824 height: 1073741824 }", kStill);
  for (int i = 0; i < 16; ++i) job.mutable_frames()->add_views();
  EXPECT_THAT(std::string(Sequence::Of(job).status().message()), HasSubstr("more than the limit"));
}

TEST(CapturedTest, AGameThatIgnoresTheCameraFails) {
  const pb::Job job =
      Job(Layer("world", Fill("#FFFFFF")) + Hud(), "ticks: [0, 1] pan { to { x: 2 } }", kStill);
  EXPECT_THAT(CheckRendered(job).claims(0), IsSound());
  EXPECT_THAT(Capture(job).Check(job).claims(0), Is(Result::MISTAKE, "ignored the camera"));
}

TEST(CapturedTest, ALayerMustLeaveATraceInItsFrame) {
  const std::string pale =
      Layer("world",
            Fill("#C0C0C0") + R"(ops { rect { x: 70 width: 7 height: 9 color: "#E0E0E0" } })", "");
  const std::string veil =
      Layer("hud", R"(ops { rect { x: 4 y: 4 width: 20 height: 9 color: "#FFFFFF60" } })");
  const pb::Job job = Job(pale + veil, kOnePair, kStill);
  Captured captured = Capture(job);
  for (pb::CapturedFrame& frame : *captured.manifest.mutable_frames())
    frame.mutable_layers()->DeleteSubrange(0, 1);
  EXPECT_THAT(captured.Check(job).claims(0), IsSound());
  captured.files["1.png"] = Capture(Job(pale, kOnePair, "")).files["1.png"];
  EXPECT_THAT(captured.Check(job).claims(0), Is(Result::MISTAKE, "doesn't show \"hud\""));

  const pb::Job hidden = Job(World() + Layer("lid", Fill("#000000") + Text("text: \"{camera_x}\"")),
                             kOnePair, kScrolls);
  EXPECT_THAT(Capture(hidden).Check(hidden).claims(0), Is(Result::MISTAKE, "leaves no trace"));
}

TEST(CapturedTest, ATranslucentLayerExcusesOnlyWhatItCanDo) {
  const std::string shade = Layer("shade", Fill("#00004040"));
  const pb::Job job = Job(World() + Hud() + shade, kOnePair,
                          R"(pan_invariance { layers: "hud" may_cover: "shade" })");
  Captured captured = Capture(job);
  EXPECT_THAT(captured.Check(job).claims(0), IsSound());
  captured.files["1.png"] = Capture(Job(World() + shade, kOnePair, "")).files["1.png"];
  EXPECT_THAT(captured.Check(job).claims(0), Is(Result::MISTAKE, "doesn't show"));
}

TEST(ScrollTest, ADitheredCaptureIsJudgedOnlyInPhase) {
  const auto pan = [](int step) {
    return Job(World(), absl::StrCat("targets: ONE_BIT pan { to { x: 16 } step: ", step, " }"),
               kScrolls);
  };
  EXPECT_THAT(Capture(pan(8)).Check(pan(8)).claims(0), IsSound());
  EXPECT_THAT(Capture(pan(1)).Check(pan(1)).claims(0), Is(Result::GAP, "multiple of 8"));

  Captured snapping = Capture(pan(1));
  for (int x = 0; x <= 16; ++x) {
    *snapping.manifest.mutable_frames(x) = snapping.manifest.frames(x / 8 * 8);
    snapping.manifest.mutable_frames(x)->mutable_camera()->set_x(x);
  }
  EXPECT_THAT(snapping.Check(pan(1)).claims(0), Is(Result::COUNTEREXAMPLE, "it moved by (-8, 0)"));
}

TEST(ScrollTest, AOneBitStepThatDoesNotMatchIsNotForgivenByItsNeighbors) {
  const auto half_steps = [](const std::string& world) {
    Captured captured =
        Capture(Job(world, "targets: ONE_BIT cameras: [{}, {}, { x: 1 }, { x: 1 }]", ""));
    for (int i : {1, 3}) captured.manifest.mutable_frames(i)->mutable_camera()->set_fraction_x(0.5);
    return captured.Check(Job("", "", "scroll {}")).claims(0);
  };
  const std::string rock = R"(ops { rect { x: 70 y: 12 width: 7 height: 9 color: "#000000" } })";
  const std::string plain = Layer("world", Fill("#FFFFFF") + rock, "");
  EXPECT_THAT(half_steps(plain), IsSound());
  EXPECT_THAT(half_steps(World()), Is(Result::GAP, "may be its dither"));
  EXPECT_THAT(
      half_steps(
          plain +
          Layer("stuck", R"(ops { rect { x: 9 y: 9 width: 5 height: 5 color: "#000000" } })")),
      Is(Result::COUNTEREXAMPLE, "jitter: a 5x5 shape at (9, 9) stood still"));
}

TEST(ScrollTest, ASceneMustShowItsSubjectMove) {
  EXPECT_THAT(Verdict(World() + Layer("lid", Fill("#000000")), kOnePair, kScrolls),
              Is(Result::GAP, "out of sight"));
  EXPECT_THAT(Verdict(Layer("lid", Fill("#000000")), kOnePair, "scroll {}"),
              Is(Result::GAP, "nothing in view"));
}

TEST(ScrollTest, OurRendererSaysThatItsCamerasAreWhole) {
  for (const char* frames : {"pan { to { x: 2 } } subpixels: 2", "cameras { fraction_x: 0.5 }",
                             "view { camera { fraction_y: 0.5 } }"}) {
    EXPECT_THAT(std::string(Sequence::Of(Job(World(), frames, kScrolls)).status().message()),
                HasSubstr("only whole cameras"));
  }
}

TEST(SteadyTest, CountersBarsAndSpritesMayMoveOn) {
  const std::string steady = R"(steady { layers: "hud" })";
  for (const char* font : {"6x8", "8x16"}) {
    EXPECT_THAT(Verdict(Layer("hud", Text(absl::StrCat(R"(text: "{tick}" font: ")", font, "\""))),
                        "tick_range { to: 220 }", steady),
                IsSound());
  }
  for (const int speed : {1, 3, 20}) {
    const std::string slider =
        Layer("hud", R"(ops { rect { x: 90 y: 4 width: 5 height: 5 color: "#FF0000" } })", "");
    EXPECT_THAT(Verdict(slider, absl::StrCat("pan { to { x: 80 } step: ", speed, " }"), steady),
                IsSound());
  }
}

TEST(SteadyTest, ABlipIsSeenBesideACounter) {
  const std::string hud = Layer("hud", Text(R"(text: "{v}")") + Text(R"(text: "{tick}" x: 60)"));
  const std::string blip =
      R"(views { tick: 1 } views { tick: 2 variables { key: "v" value: " A" } } views { tick: 3 })";
  for (const char* claim :
       {R"(steady { layers: "hud" })", "steady { regions { width: 96 height: 9 } }"}) {
    const Result result = Verdict(hud, blip, claim);
    EXPECT_THAT(result, Is(Result::COUNTEREXAMPLE, "came straight back"));
    EXPECT_EQ(result.counterexample().index(), 1);
  }
}

TEST(SteadyTest, AWordMayNotBlinkWhileItsNumberCounts) {
  const std::string hud = Layer("hud", Text(R"(text: "{v}")"));
  const auto showing = [](std::initializer_list<const char*> texts) {
    std::string views;
    for (const char* const& text : texts) {
      absl::StrAppend(&views, "views { tick: ", &text - texts.begin(),
                      R"( variables { key: "v" value: ")", text, R"(" } })");
    }
    return views;
  };
  for (const char* claim :
       {R"(steady { layers: "hud" })", "steady { regions { width: 96 height: 9 } }"}) {
    EXPECT_THAT(Verdict(hud, showing({"SCORE 199", "SCORE 200", "SCORE 201"}), claim), IsSound());
    for (const char* middle : {"      200", "."}) {
      EXPECT_THAT(Verdict(hud, showing({"SCORE 199", middle, "SCORE 201"}), claim),
                  Is(Result::COUNTEREXAMPLE, "came straight back"));
    }
  }
}

TEST(PanInvarianceTest, AMaskTakesTheHudFromTheFrame) {
  const pb::Job job =
      Job(World() + Hud(), "pan { to { x: 50 } }", R"(pan_invariance { mask: "m.png" })");
  const auto mask = [](const std::string& layers) {
    return Files{{"m.png", Capture(Job(layers, "", "")).files["0.png"]}};
  };
  EXPECT_THAT(CheckRendered(job, mask(Hud())).claims(0), IsSound());
  const std::string wide =
      Layer("m", Fill("#000000") + R"(ops { rect { width: 20 height: 20 color: "#FFFFFF" } })");
  EXPECT_THAT(CheckRendered(job, mask(wide)).claims(0), Is(Result::COUNTEREXAMPLE, "a drift"));
}

TEST(TickDeltaTest, AChangeMustReachTheFrame) {
  const std::string claim = R"(tick_delta { must_change: "hud" may_change: ["world", "panel"] })";
  EXPECT_THAT(Verdict(World() + Hud() + Layer("panel", ""), "ticks: [1, 2]", claim), IsSound());
  // The panel changes at the very pixels at which the HUD does.
  const std::string panel =
      Layer("panel", Fill("#203040") + Text(R"(text: "{v}{tick}" x: 2 y: 2)"));
  EXPECT_THAT(Verdict(World() + Hud() + panel, "ticks: [1, 2]", claim),
              Is(Result::COUNTEREXAMPLE, "doesn't show"));
}

TEST(TickDeltaTest, ALayerGetsNoCreditForOneThatMovesOverIt) {
  const std::string rider = Layer("hud", Text(R"(text: "{tick}" x: 2 y: 2 color: "#FF0000")"));
  const std::string cart = Layer("cart", Text(R"(text: "{tick}" x: 2 y: 2 color: "#0000FF")"));
  EXPECT_THAT(Verdict(World() + rider + cart, "ticks: [1, 2]",
                      R"(tick_delta { must_change: "hud" may_change: "cart" })"),
              Is(Result::COUNTEREXAMPLE, "doesn't show"));
}

TEST(TextFitsTest, AnIdAfterALanguageIsIndonesian) {
  const pb::Job job = Job(Layer("hud", Text(R"(text: "{v}" width: 30)")), "",
                          R"(text_fits { layers: "hud" table: "t.csv" variable: "v" })");
  EXPECT_THAT(CheckRendered(job, {{"t.csv", "en,id\nQuit,Keluar sekarang\n"}}).claims(0),
              Is(Result::COUNTEREXAMPLE, "overflows"));
}

TEST(TickDeltaTest, AChangeBeneathExcusesNoneAbove) {
  const std::string twin =
      Layer("world", Fill("#FFFFFF") + Text(R"(text: "{v}{tick}" x: 2 y: 2 color: "#808080")"));
  EXPECT_THAT(Verdict(twin + Hud(), "ticks: [1, 2]", R"(tick_delta { may_change: "world" })"),
              Is(Result::COUNTEREXAMPLE, "changed where nothing may"));
}

Result Legibility(const std::string& ground, const std::string& ops,
                  const std::string& frames = "") {
  return Verdict(Layer("ground", Fill(ground)) + Layer("hud", ops), frames, kLegible);
}

TEST(LegibleTest, ContrastAndGround) {
  const std::string score = R"(text: "SCORE 1234" x: 4 y: 4 )";
  const std::string black = score + R"(color: "#000000" )";
  for (const char* ground : {"#6DBEC7", "#F0BE35", "#FFFFFF"}) {
    EXPECT_THAT(Legibility(ground, Text(score + R"(shadow: "#181A29")")), IsSound());
  }
  EXPECT_THAT(Legibility("#6DBEC7", Text(score)),
              Is(Result::COUNTEREXAMPLE, "contrast is under 3"));
  for (const char* dither : {"#E0E0E0", "#C0C0C0"}) {
    EXPECT_THAT(Legibility(dither, Text(black), "targets: ONE_BIT"), IsSound());
  }
  EXPECT_THAT(Legibility("#808080", Text(black), "targets: ONE_BIT"),
              Is(Result::COUNTEREXAMPLE, "ink's own colour"));
  EXPECT_THAT(Legibility("#808080", Text(black + R"(outline: "#FFFFFF")"), "targets: ONE_BIT"),
              IsSound());
}

TEST(LegibleTest, InkMustShow) {
  const std::string score = R"(text: "SCORE" x: 4 )";
  for (const std::string& ops :
       {Text(score + R"(color: "#FFFFFF00")"), Text(score) + Fill("#808080"), Text(score + "y: 30"),
        Text(score) + Text(score + "y: 400"), Text(score + "tracking: -4"),
        Text(score) + Text(R"(text: "LIVES" x: 4 color: "#FFFFFFE0")"),
        Text(score) + Text(R"(text: "LIVES" x: 5)")}) {
    for (const char* target : {"targets: COLOR", "targets: ONE_BIT"}) {
      EXPECT_THAT(Legibility("#000000", ops, target),
                  Is(Result::COUNTEREXAMPLE, "clear, covered or off screen"))
          << ops;
    }
  }
  EXPECT_THAT(Legibility("#000000", Text(R"(text: "猫")")),
              Is(Result::COUNTEREXAMPLE, "no font has U+732B"));
}

TEST(LegibleTest, WorldTextIsJudgedByWhatIsLeftOfIt) {
  const auto sign = [](const std::string& style) {
    return Layer("ground", Fill("#6DBEC7")) +
           Layer("hud", Text(R"(text: "WAY OUT" x: 4 y: 4 )" + style), "");
  };
  EXPECT_THAT(Verdict(sign(R"(shadow: "#181A29")"),
                      "camera_area { x: -90 y: -26 width: 130 height: 35 }", kLegible),
              IsSound());
  EXPECT_THAT(Verdict(sign(""), "view { camera { x: 41 } }", kLegible),
              Is(Result::COUNTEREXAMPLE, "1 glyph"));
}

TEST(LegibleTest, EnlargedTextHoldsWhetherRenderedOrCaptured) {
  for (const char* style : {R"(color: "#000000")", R"(shadow: "#181A29")"}) {
    const pb::Job job =
        Job(Layer("ground", Fill("#FFFFFF")) +
                Layer("hud", Text(absl::StrCat(R"(text: "HP 12" x: 2 y: 2 scale: 3 )", style))),
            "",
            absl::StrCat(R"(legible { layers: "hud" ink: ")",
                         style[0] == 's' ? "#F5EBD7" : "#000000", "\" }"));
    EXPECT_THAT(CheckRendered(job).claims(0), IsSound());
    EXPECT_THAT(Capture(job).Check(job).claims(0), IsSound());
  }
}

TEST(LegibleTest, ACapturedPanelIsNoGlyph) {
  const auto on_panel = [](const std::string& color) {
    const pb::Job job =
        Job(Layer("ground", Fill("#FFFFFF")) +
                Layer("hud",
                      Text(R"(text: "SCORE" x: 9 y: 9 padding: 3 background: "#14143C" color: ")" +
                           color + "\"")),
            "", kLegible);
    return Capture(job).Check(job).claims(0);
  };
  EXPECT_THAT(on_panel("#FFFFFF"), IsSound());
  EXPECT_THAT(on_panel("#24244C"), Is(Result::COUNTEREXAMPLE, "contrast"));
  EXPECT_THAT(on_panel("#14143C"), Is(Result::GAP, "shows no text"));
}

TEST(TextFitsTest, TextThatNothingBoundsIsAGap) {
  for (const char* fields : {"", "height: 8", "width: 30 wrap: true"}) {
    EXPECT_THAT(
        Verdict(Layer("hud", Text(absl::StrCat(R"(text: "Some words" )", fields)), ""), "", kFits),
        Is(Result::GAP, "nothing bounds ops[0]"))
        << fields;
  }
  EXPECT_THAT(Verdict(Layer("hud", Text(R"(text: "Some words" width: 60)"), ""), "", kFits),
              IsSound());
}

TEST(TextFitsTest, AWaveMayNotLeaveTheScreen) {
  const auto at = [](const char* y) {
    return Verdict(Layer("hud", Text(absl::StrCat(R"(text: "Hi" wave { amplitude: 4 } y: )", y))),
                   "", kFits);
  };
  EXPECT_THAT(at("4"), IsSound());
  EXPECT_THAT(at("3"), Is(Result::COUNTEREXAMPLE, "leaves the screen"));
}

TEST(TextFitsTest, AGlyphBufferCutsNothingOff) {
  const std::string row = Layer("hud", R"(ops { glyphs { grid { width: 12 height: 1 } lines: "{v}"
                                                 draw { print { text: "99" x: 8 } } } })");
  const auto with = [&](const std::string& value) {
    return Verdict(row, R"(view { variables { key: "v" value: ")" + value + "\" } }", kFits);
  };
  EXPECT_THAT(with("Potion"), IsSound());
  EXPECT_THAT(with("Zaubertrank"), Is(Result::COUNTEREXAMPLE, "cut off by a later step"));
  EXPECT_THAT(with("A\\nB"), Is(Result::COUNTEREXAMPLE, "overflows"));
}

}  // namespace
}  // namespace frameproof::testing
