// Holds each claim to a slow, obvious reading of its definition, on random small scenes.

#include <set>

#include "server/checks/claims/glyph_judge.h"
#include "server/checks/claims/testing.h"

namespace frameproof::testing {
namespace {

constexpr Size kSize{24, 14};
constexpr int kLayers = 3;
constexpr int kCameras = 3;
constexpr int kTicks = 3;
constexpr int kScenes = 400;

using Pixels = std::vector<Color>;

bool AnyPixel(const std::function<bool(Point at, size_t i)>& test) {
  for (Coord i = 0; i < kSize.area(); ++i) {
    if (test({i % kSize.width, i / kSize.width}, i)) return true;
  }
  return false;
}

// Draws a whole scene: the reference uses no other part of the product.
Pixels Draw(const std::string& layers, View view) {
  Stage stage(
      absl::StrCat("canvas { width: ", kSize.width, " height: ", kSize.height, " }", layers));
  const Image& image = stage.Draw(view);
  Pixels pixels;
  AnyPixel([&](Point at, size_t /*i*/) { return pixels.push_back(image.At(at)), false; });
  return pixels;
}

struct Output {
  Output(const std::string& layer, View view)
      : black(Draw(R"(layers { name: "g" ops { fill: "#000000" } })" + layer, view)),
        white(Draw(R"(layers { name: "g" ops { fill: "#FFFFFF" } })" + layer, view)) {}

  std::pair<Color, Color> operator[](size_t i) const { return {black[i], white[i]}; }
  bool Wrote(size_t i) const { return black[i] != kBlack || white[i] != kWhite; }
  bool IsOpaque(size_t i) const { return black[i] == white[i]; }
  bool IsEmpty() const {
    return !AnyPixel([&](Point, size_t i) { return Wrote(i); });
  }

  Pixels black;
  Pixels white;
};

struct Shot {
  bool Hides(int layer, size_t i) const {
    return std::any_of(layers.begin() + layer + 1, layers.end(),
                       [&](const Output& later) { return later.IsOpaque(i); });
  }

  Pixels frame;
  std::vector<Output> layers;
};

std::string RandomColor(std::mt19937& random) {
  constexpr std::array kColors = {"#000000", "#FFFFFF", "#000000",
                                  "#FFFFFF", "#808080", "#C0202080"};
  return absl::StrCat(" color: \"", kColors[random() % kColors.size()], "\" ");
}

std::string RandomOp(std::mt19937& random) {
  const std::string place = absl::StrCat("x: ", Between(random, -3, 20),
                                         " y: ", Between(random, -2, 10), RandomColor(random));
  if (random() % 3 == 0) return absl::StrCat("ops { text { text: \"{tick}\" ", place, "} }");
  return absl::StrCat("ops { rect { ", place, " width: ", Between(random, 1, 9),
                      " height: ", Between(random, 1, 9), " } }");
}

// Three layers, "0" to "2", seen from a few cameras at a few ticks.
struct Trial {
  explicit Trial(std::mt19937& random) : one_bit(random() % 2 == 0) {
    std::vector<std::string> layers;
    for (int layer = 0; layer < kLayers; ++layer) {
      constexpr std::array kSpaces = {"space: SCREEN", "space: SCREEN", "", "parallax { x: 0.5 }"};
      layers.push_back(absl::StrCat("layers { name: \"", layer, "\" ", kSpaces[random() % 4], " ",
                                    layer == 0 ? R"(ops { fill: "#FFFFFF" })" : "",
                                    RandomOp(random), random() % 2 == 0 ? RandomOp(random) : "",
                                    "}"));
      scene += layers.back();
    }
    for (int index = 0; index < kTicks * kCameras; ++index) {
      const View view{.tick = index / kCameras,
                      .camera = {index % kCameras, 0},
                      .target = one_bit ? Target::kOneBit : Target::kColor};
      Shot& shot = shots.emplace_back(Shot{Draw(scene, view)});
      for (const std::string& layer : layers) shot.layers.emplace_back(layer, view);
    }
  }

  pb::Job Job(const std::string& claim) const {
    return Parse<pb::Job>(absl::StrCat(
        "scene { canvas { width: ", kSize.width, " height: ", kSize.height, " }", scene,
        "} frames { targets: ", one_bit ? "ONE_BIT" : "COLOR", " tick_range { to: ", kTicks - 1,
        " } pan { to { x: ", kCameras - 1, " } } } claims { ", claim, " }"));
  }

  bool one_bit;
  std::string scene;
  std::vector<Shot> shots;
};

bool PanInvarianceHolds(const Trial& trial) {
  for (size_t index = 0; index < trial.shots.size(); ++index) {
    const Shot& shot = trial.shots[index];
    const Output& first = trial.shots[index - index % kCameras].layers[1];
    if (shot.layers[1].IsEmpty() || AnyPixel([&](Point, size_t i) {
          return shot.layers[1][i] != first[i] || (first.Wrote(i) && shot.layers[2].Wrote(i));
        })) {
      return false;
    }
  }
  return true;
}

// Layer 1 must change, and layer 0 may.
bool TickDeltaHolds(const Trial& trial) {
  for (size_t index = kCameras; index < trial.shots.size(); ++index) {
    const Shot& a = trial.shots[index - kCameras];
    const Shot& b = trial.shots[index];
    const auto changed = [&](int layer, size_t i) {
      return a.frame[i] != b.frame[i] && a.layers[layer][i] != b.layers[layer][i];
    };
    if (a.layers[1].IsEmpty() || b.layers[1].IsEmpty() || !AnyPixel([&](Point, size_t i) {
          return changed(1, i) && !a.Hides(1, i) && !b.Hides(1, i);
        }) ||
        AnyPixel([&](Point, size_t i) { return changed(2, i); })) {
      return false;
    }
  }
  return true;
}

// Layer 1 follows the camera pixel for pixel.
bool ScrollHolds(const Trial& trial) {
  for (size_t index = 0; index < trial.shots.size(); ++index) {
    if (index % kCameras == 0) continue;
    const Output& a = trial.shots[index - 1].layers[1];
    const Output& b = trial.shots[index].layers[1];
    if (AnyPixel([&](Point at, size_t i) { return at.x + 1 < kSize.width && a[i + 1] != b[i]; }))
      return false;
  }
  // Each frame must share some of the layer with a neighbour, and show its move.
  const auto shares = [&](size_t later) {
    if (later % kCameras == 0) return false;
    const Shot& a = trial.shots[later - 1];
    const Shot& b = trial.shots[later];
    const bool moved_unseen = a.frame == b.frame && AnyPixel([&](Point, size_t i) {
                                return a.layers[1][i] != b.layers[1][i];
                              });
    return !moved_unseen && AnyPixel([&](Point at, size_t i) {
      return at.x + 1 < kSize.width && b.layers[1].Wrote(i);
    });
  };
  for (size_t index = 0; index < trial.shots.size(); ++index) {
    if (!shares(index) && !shares(index + 1)) return false;
  }
  return true;
}

template <typename Test>
bool EveryStep(const Trial& trial, Test test) {
  for (size_t index = 1; index < trial.shots.size(); ++index) {
    std::vector<Point> changed;
    AnyPixel([&](Point at, size_t i) {
      if (trial.shots[index].frame[i] != trial.shots[index - 1].frame[i]) changed.push_back(at);
      return false;
    });
    if (!test(changed)) return false;
  }
  return true;
}

// Each claim must both hold and fail often enough for agreement to mean something.
class ReferenceTest : public ::testing::Test {
 protected:
  void Expect(const std::string& name, const pb::Job& job, bool holds) {
    const pb::ClaimResult result = CheckRendered(job).claims(0);
    EXPECT_EQ(result.holds(), holds) << result.reason() << "\n" << job.ShortDebugString();
    ++verdicts_[name][holds];
  }

  void TearDown() override {
    for (const auto& [name, counts] : verdicts_)
      EXPECT_GE(std::min(counts[0], counts[1]), 10) << name;
  }

  std::mt19937 random_{12};  // NOLINT(bugprone-random-generator-seed): it must repeat.
  std::map<std::string, std::array<int, 2>> verdicts_;
};

TEST_F(ReferenceTest, ClaimsOnLayersAndFrames) {
  for (int i = 0; i < kScenes; ++i) {
    const Trial trial(random_);
    Expect("pan", trial.Job(R"(pan_invariance { layers: "1" })"), PanInvarianceHolds(trial));
    Expect("tick", trial.Job(R"(tick_delta { must_change: "1" may_change: "0" })"),
           TickDeltaHolds(trial));
    Expect("regions", trial.Job("regions { may_change { x: 2 width: 22 height: 14 } }"),
           EveryStep(trial, [](const std::vector<Point>& changed) {
             return std::ranges::all_of(changed, [](Point at) { return at.x >= 2; });
           }));
    if (trial.one_bit) {
      Expect("flicker", trial.Job("flicker { max_pixels: 30 max_rows: 11 }"),
             EveryStep(trial, [](const std::vector<Point>& changed) {
               std::set<Coord> rows;
               for (const Point at : changed) rows.insert(at.y);
               return changed.size() <= 30 && rows.size() <= 11;
             }));
      continue;
    }
    Expect("scroll", trial.Job(R"(scroll { layers: "1" parallax { x: 1 } })"), ScrollHolds(trial));
    Expect("palette", trial.Job(R"(palette { colors: ["#000000", "#FFFFFF"] })"),
           std::ranges::all_of(trial.shots, [](const Shot& shot) {
             return std::ranges::all_of(shot.frame,
                                        [](Color c) { return c == kBlack || c == kWhite; });
           }));
  }
}

// The three rules, for one glyph that is wholly on screen.
bool IsLegible(const Pixels& frame, const Output& text, const Output& lid) {
  int ink = 0, showing = 0, touching = 0, standing_out = 0;
  std::set<size_t> rim, alike;
  AnyPixel([&](Point at, size_t i) {
    if (!text.Wrote(i)) return false;
    bool touches = false, stands_out = false;
    AnyPixel([&](Point next, size_t j) {
      if (std::abs(next.x - at.x) > 1 || std::abs(next.y - at.y) > 1 || text.Wrote(j)) return false;
      rim.insert(j);
      touches = true;
      if (lid.IsOpaque(i)) return false;
      stands_out |= Contrast(frame[i], frame[j]) >= 3;
      if (Contrast(frame[i], frame[j]) < 1.1) alike.insert(j);
      return false;
    });
    ++ink;
    showing += !lid.IsOpaque(i);
    touching += touches;
    standing_out += stands_out;
    return false;
  });
  return showing >= 0.9 * ink - 1e-9 && standing_out >= 0.75 * touching &&
         10 * alike.size() <= 3 * rim.size();
}

TEST_F(ReferenceTest, LegibleAndTextFits) {
  for (int i = 0; i < kScenes; ++i) {
    const auto layer = [](const char* name, const std::string& ops) {
      return absl::StrCat("layers { name: \"", name, "\" space: SCREEN ", ops, " }");
    };
    const auto job = [&](const std::string& scene, const std::string& claim) {
      return Parse<pb::Job>(absl::StrCat("scene { canvas { width: 24 height: 14 }", scene,
                                         "} claims { ", claim, " { layers: \"text\" } }"));
    };
    const std::string glyph =
        layer("text", absl::StrCat("ops { text { text: \"", std::string(1, 'A' + random_() % 26),
                                   "\" x: ", Between(random_, 0, 19),
                                   " y: ", Between(random_, 0, 7), RandomColor(random_), "} }"));
    const std::string lid = layer("lid", RandomOp(random_));
    const std::string scene =
        layer("ground", R"(ops { fill: "#FFFFFF" })" + RandomOp(random_) + RandomOp(random_)) +
        glyph + lid;
    Expect("legible", job(scene, "legible"), IsLegible(Draw(scene, {}), {glyph, {}}, {lid, {}}));

    // The built-in font's cells are 6 by 8.
    const Rect box{Between(random_, -1, 6), Between(random_, -1, 7), Between(random_, 10, 24),
                   Between(random_, 7, 12)};
    const Rect taken{box.x, box.y, 6 * Coord{Between(random_, 1, 4)}, 8};
    const std::string text =
        absl::StrCat("ops { text { text: \"", std::string(taken.width / 6, 'M'), "\" x: ", box.x,
                     " y: ", box.y, " width: ", box.width, " height: ", box.height, " } }");
    Expect("fits", job(layer("text", text), "text_fits"),
           box.Contains(taken) && Rect::Of(kSize).Contains(taken));
  }
}

}  // namespace
}  // namespace frameproof::testing
