#include <allheaders.h>

#include <deque>
#include <vector>

#include "renderer/onebit/glyph_buffer/glyph_renderer.h"
#include "renderer/onebit/glyph_buffer/reference.h"
#include "renderer/scene/renderer.h"
#include "renderer/text/fonts/built_in.h"
#include "renderer/world/noise.h"
#include "tests/bench/harness.h"

namespace frameproof::bench {
namespace {

constexpr Size kScreen{400, 240};

// Screenfuls of different text, and a renderer for them.
struct Screenfuls {
  Screenfuls() {
    for (int frame = 0; frame < kFrames; ++frame) {
      for (Coord i = 0; i < 750; ++i)
        buffers[frame].Set({i % 50, i / 50}, {'!' + Hash(6, frame, i) % 94});
    }
  }

  // At each of the eight offsets from a byte's edge in turn.
  void Render(int frame) { renderer.Render(buffers[frame], bits, {frame % 8, 0}); }

  CellFont font = CellFont::Create(*BuiltInFont(kCellFont)).value();
  InkShades inks;
  GlyphRenderer renderer{{&font}, inks};
  std::vector<GlyphBuffer> buffers{kFrames};
  Bitmap bits{kScreen};
};

// One view of a scene, drawn in one bit, with the renderer still set to it.
struct DrawnScreenful {
  DrawnScreenful(const Scene& scene, const pb::View& message, Coord x)
      : inputs(scene.Bind(message).value()), renderer(scene) {
    const View view{.camera = {-x, 0}, .target = Target::kOneBit, .inputs = &inputs};
    Require(renderer.SetView(view).ok(), "the view can be drawn");
    renderer.Draw(image);
  }

  Inputs inputs;
  Renderer renderer;
  Image image;
};

}  // namespace

void RaceGlyphs() {
  Screenfuls pages;
  const Font& font = pages.font.font();
  std::vector<PIX*> glyphs(128);
  for (char32_t character = '!'; character <= '~'; ++character) {
    glyphs[character] = pixCreate(8, 16, 1);
    for (int i = 0; i < 128; ++i)
      pixSetPixel(glyphs[character], i % 8, i / 8,
                  font.InkAt(*font.Find(character), {i % 8, i / 8}));
  }
  PIX* screen = pixCreate(kScreen.width, kScreen.height, 1);
  Race(
      "One-bit: 50x15 glyphs, at any x offset", "Leptonica",
      [&](int frame) { pages.Render(frame); },
      [&](int frame) {
        pixClearAll(screen);
        for (int y = 0; y < 15; ++y) {
          const CellKey* keys = pages.buffers[frame].row(y).keys;
          for (int x = 0; x < 50; ++x)
            pixRasterop(screen, 8 * x + frame % 8, 16 * y, 8, 16, PIX_PAINT, glyphs[keys[x]], 0, 0);
        }
      });
  for (int i = 0; i < kScreen.area(); ++i) {
    l_uint32 black = 0;
    pixGetPixel(screen, i % 400, i / 400, &black);
    Require(pages.bits.At({i % 400, i / 400}) == (black == 0), "both draw the same pixels");
  }
}

void RaceGlyphReference() {
  Screenfuls pages;
  Bitmap theirs(kScreen);
  Race(
      "The same frame", "our plain reference", [&](int frame) { pages.Render(frame); },
      [&](int frame) {
        reference::Render(pages.buffers[frame], {&pages.font}, pages.inks, theirs, {frame % 8, 0});
      });
  theirs.Paint(pages.bits, kFlipBits);
  Require(theirs.Count() == 0, "both draw the same pixels");
}

void RaceOneCell() {
  pb::Scene message;
  pb::Layer& layer = *message.add_layers();
  layer.set_name("text");
  pb::GlyphBuffer& glyphs = *layer.add_ops()->mutable_glyphs();
  for (int y = 0; y < 15; ++y) glyphs.add_lines(absl::StrCat("{row", y, "}"));
  const std::unique_ptr<const Scene> scene = Scene::Compile(message, nullptr).value();

  std::deque<DrawnScreenful> before;
  std::deque<DrawnScreenful> after;
  for (int frame = 0; frame < kFrames; ++frame) {
    pb::View view;
    auto& rows = *view.mutable_variables();
    for (int i = 0; i < 750; ++i)
      rows[absl::StrCat("row", i / 50)] += static_cast<char>('!' + Hash(6, frame, i) % 94);
    before.emplace_back(*scene, view, frame % 8);
    rows[absl::StrCat("row", Hash(8, frame) % 15)].replace(Hash(7, frame) % 50, 1, "\u00E9");
    after.emplace_back(*scene, view, frame % 8);
  }
  Image redrawn;
  Image whole;
  const auto redraw = [&](int frame) {
    after[frame].renderer.DrawChanged(before[frame].renderer, before[frame].image, redrawn);
  };
  Race("Find and redraw one changed cell", "our full frame", redraw,
       [&](int frame) { after[frame].renderer.Draw(whole); });
  for (int frame = 0; frame < kFrames; ++frame) {
    redraw(frame);
    RequireEqual(redrawn, after[frame].image);
  }
}

}  // namespace frameproof::bench
