// Random buffers. Each case is numbered by its seed.

#include "renderer/onebit/glyph_buffer/glyph_renderer.h"
#include "absl/strings/str_cat.h"

#include <cstdlib>
#include <new>

#include "gtest/gtest.h"
#include "renderer/onebit/glyph_buffer/dirty_tiles.h"
#include "renderer/onebit/glyph_buffer/glyph_list.h"
#include "renderer/onebit/glyph_buffer/reference.h"
#include "renderer/onebit/pattern_map.h"
#include "renderer/onebit/patterns.h"
#include "renderer/onebit/row_mask.h"
#include "renderer/pixels/color_canvas.h"
#include "renderer/pixels/testing.h"

namespace {

thread_local int64_t allocations = 0;

void* Allocate(size_t size, std::align_val_t alignment = std::align_val_t{16}) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max<size_t>(static_cast<size_t>(alignment), 16), size) != 0)
    std::abort();
  return memory;
}

}  // namespace

// AddressSanitizer has its own version of each form, and objects if one of them frees what one of
// these allocated; so every form is replaced.
#define FRAMEPROOF_COUNT_ALLOCATIONS(NEW, DELETE)                                              \
  void* operator NEW(size_t size) { return Allocate(size); }                                   \
  void* operator NEW(size_t size, std::align_val_t to) { return Allocate(size, to); }          \
  void* operator NEW(size_t size, const std::nothrow_t&) noexcept { return Allocate(size); }   \
  void* operator NEW(size_t size, std::align_val_t to, const std::nothrow_t&) noexcept {       \
    return Allocate(size, to);                                                                 \
  }                                                                                            \
  void operator DELETE(void* memory) noexcept { std::free(memory); }                           \
  void operator DELETE(void* memory, size_t) noexcept { std::free(memory); }                   \
  void operator DELETE(void* memory, std::align_val_t) noexcept { std::free(memory); }         \
  void operator DELETE(void* memory, size_t, std::align_val_t) noexcept { std::free(memory); } \
  void operator DELETE(void* memory, const std::nothrow_t&) noexcept { std::free(memory); }    \
  void operator DELETE(void* memory, std::align_val_t, const std::nothrow_t&) noexcept {       \
    std::free(memory);                                                                         \
  }
FRAMEPROOF_COUNT_ALLOCATIONS(new, delete)
FRAMEPROOF_COUNT_ALLOCATIONS(new[], delete[])

namespace frameproof {
namespace {

using testing::Random;

// A font, images, shades and a buffer, and edits that reach all that a buffer can hold.
class Case {
 public:
  // With `plain`, everything is solid black or white, and so looks the same in colour.
  explicit Case(uint64_t seed, bool plain = false) : random(seed), plain_(plain) {
    MakeFont();
    for (uint32_t id = 0; id < 3; ++id) images_.Set(id, AnyImage());
    shades = !plain && random.OneIn(2) ? static_cast<const Shades*>(&map_) : &inks_;
    buffer = AnyBuffer();
    for (uint32_t id = 0; id < 3; ++id) buffer.SetPicture(id, AnyPicture());
    if (random.OneIn(2)) SetBackdrop(AnyBuffer());
    screen = {std::min<Coord>(buffer.bounds().width, 300) + random.Between(1, 20),
              buffer.bounds().height + random.Between(1, 20)};
    if (!random.OneIn(4)) at = {random.Between(-20, 20), random.Between(-10, 10)};
  }

  GlyphResources resources() const { return {&*font, &images_}; }

  void Edit() {
    const std::optional<Backdrop> backdrop = buffer.backdrop();
    const Coord choice = random.Between(0, 19);
    if (choice == 0) {
      buffer = AnyBuffer();
    } else if (choice == 1) {
      buffer.RemoveBackdrop();
    } else if (choice == 2) {
      buffer.RemovePicture(Id());
    } else if (choice <= 5) {
      buffer.SetPicture(Id(), AnyPicture());
    } else if (choice == 6) {
      SetBackdrop(backdrop ? *backdrop->scene : AnyBuffer());
    } else if (choice <= 8 && backdrop) {
      GlyphBuffer scene = *backdrop->scene;
      EditCellsOrItems(scene);
      const Point origin = backdrop->window.origin() - backdrop->at;
      const auto zoom = static_cast<double>(backdrop->zoom);
      buffer.SetBackdrop(scene, CellsUnder(backdrop->window, buffer.cell_size()), backdrop->zoom,
                         static_cast<double>(origin.x) / zoom,
                         static_cast<double>(origin.y) / zoom);
    } else {
      EditCellsOrItems(buffer);
    }
  }

  // Often partly outside.
  Rect AreaIn(Size size) {
    return {random.Between(-size.width / 4 - 1, size.width * 3 / 4),
            random.Between(-size.height / 4 - 1, size.height * 3 / 4),
            random.Between(1, size.width + 1), random.Between(1, size.height + 1)};
  }

  Random random;
  std::optional<CellFont> font;
  const Shades* shades;
  GlyphBuffer buffer;
  Size screen;
  Point at;

 private:
  void MakeFont() {
    const Coord height = source_.line_height = random.OneIn(2) ? 16 : random.Between(1, 21);
    const Coord width = random.OneIn(2) ? 8 : random.Between(1, 8);
    for (const char32_t character : std::u32string_view(U"abc ?日語\U0001D11E")) {
      if (character == '?' && random.OneIn(4)) continue;
      const Coord advance = character == U'日' ? 16 : width;
      const Point inset{random.Between(0, 1), random.Between(0, 1)};
      EXPECT_TRUE(
          source_.AddGlyph({advance - inset.x, height - inset.y, inset.x, inset.y, advance}).ok());
      source_.InkPixels([&](Coord, Coord) { return random.OneIn(character == 'a' ? 12 : 2); });
      source_.MapNewest(character);
    }
    font = CellFont::Create(source_).value();
  }

  Color AnyColor() {
    constexpr Color kColors[] = {
        kBlack,           kWhite,           InkShades::kBlackEdged, InkShades::kInvert,
        InkShades::kGrey, InkShades::kDots, InkShades::kDiagonals,  InkShades::kDashes};
    return !plain_ && random.OneIn(4) ? random.AnyColor()
                                      : kColors[random.Between(0, plain_ ? 1 : 7)];
  }
  uint8_t Level() { return plain_ || random.OneIn(2) ? 255 : random.Channel(); }
  // The fourth is missing at first.
  uint32_t Id() { return random.Between(0, plain_ ? 2 : 3); }
  Size AnySize() { return {random.Between(1, 80), random.Between(1, 12)}; }
  Cell AnyCell() {
    return {U"ab x"[random.Between(0, 3)], AnyColor(), AnyColor(), random.OneIn(2)};
  }

  std::vector<uint8_t> AnyBytes(Coord count) {
    std::vector<uint8_t> bytes(count);
    for (uint8_t& byte : bytes) byte = random.Bits();
    return bytes;
  }

  OneBitImage AnyImage() {
    const Size size = AnySize();
    const std::vector<uint8_t> bits = AnyBytes(CeilDiv(size.width, 8) * size.height);
    const std::vector<uint8_t> mask = AnyBytes(random.OneIn(2) ? std::ssize(bits) : 0);
    return OneBitImage::FromRows(size, bits, mask, random.OneIn(3) ? AnySize() : Size{}).value();
  }

  PaintedPicture AnyPicture() {
    if (random.OneIn(3)) return PaintedPicture(AnyImage());
    const Size size{random.Between(1, 30), 8};
    std::vector<Color> colors(size.area());
    for (Color& color : colors) color = random.OneIn(5) ? kClear : AnyColor();
    if (random.OneIn(2)) return PaintedPicture::FromColors(size, colors).value();
    return PaintedPicture::FromIndices(size, AnyBytes(size.area()), colors).value();
  }

  GlyphBuffer AnyBuffer() {
    Size cell = random.OneIn(2) ? Size{8, 16} : Size{random.Between(1, 12), random.Between(1, 20)};
    Size grid{random.Between(1, 20), random.Between(1, 5)};
    if (random.OneIn(12)) std::tie(cell, grid) = std::pair<Size, Size>({1, 5}, {290, 2});
    if (random.OneIn(20)) std::tie(cell, grid) = std::pair<Size, Size>({64, 64}, {2, 1});
    GlyphBuffer made = GlyphBuffer::Create(grid, cell).value();
    made.Fill(Rect::Of(grid), AnyCell());
    for (Coord edits = random.Between(0, 16); edits > 0; --edits) EditCellsOrItems(made);
    return made;
  }

  void SetBackdrop(const GlyphBuffer& scene) {
    const Rect window = AreaIn(buffer.grid());
    const Coord zoom = random.Between(0, 5);
    const Point eighths{random.Between(-40, 100), random.Between(-40, 60)};
    if (random.OneIn(2)) buffer.Fill(window, {.see_through = true});
    buffer.SetBackdrop(scene, window, zoom, static_cast<double>(eighths.x) / 8,
                       static_cast<double>(eighths.y) / 8);
  }

  void EditCellsOrItems(GlyphBuffer& edited) {
    const Rect cells = AreaIn(edited.grid());
    const Rect source = AreaIn({30, 8});
    Rect dest = AreaIn(edited.bounds().size());
    if (random.OneIn(2)) dest = Rect::Of(dest.origin(), source.size());
    const Rect clip = random.OneIn(3) ? AreaIn(edited.bounds().size()) : kEverywhere;
    const ItemLayer layer = random.OneIn(2) ? ItemLayer::kUnder : ItemLayer::kOver;
    const Cell cell = AnyCell();
    switch (random.Between(0, 11)) {
      case 0:
        return edited.Fill(cells, cell);
      case 1:
        return edited.Blit(edited, cells, AreaIn(edited.grid()).origin());
      case 2:
        return edited.Set(cells.origin(), cell);
      case 3:
      case 4:
        return edited.AddRectangle(layer, dest, cell.fg);
      case 5:
      case 6:
        return edited.AddSprite(
            layer,
            {Id(), source, dest, random.OneIn(3), random.OneIn(3), Level(), Level(),
             static_cast<SpritePaint>(random.Between(0, plain_ ? 2 : 3)), cell.fg},
            clip);
      case 7:
      case 8:
        return edited.AddPicture(layer, {Id(), source, dest, Level()}, clip);
      default:
        constexpr const char* kPieces[] = {"a",  "b",  "c",  " ",          "x",
                                           "日", "本", "語", "\U0001D11E", "\n"};
        std::string text;
        for (Coord count = random.Between(1, 12); count > 0; --count)
          text += kPieces[random.Between(0, 9)];
        edited.Print(cells.origin(), text, cell, &*font);
        if (random.OneIn(12)) edited.ClearItems();
    }
  }

  bool plain_;
  Font source_;
  Images images_;
  InkShades inks_;
  PatternMap map_{
      {.roles = {{"halo", patterns::kDiagonalUp, patterns::kHLines, true},
                 {"cursor", patterns::kVLines, std::nullopt, false, true}}},
      std::vector<NamedColor>{{"halo", InkShades::kBlackEdged}, {"cursor", InkShades::kInvert}}};
};

// Empty if there is none.
std::string FirstDifference(const Bitmap& actual, const Bitmap& expected) {
  Bitmap differing;
  differing.CopyFrom(actual);
  differing.Paint(expected, kFlipBits);
  const std::optional<Point> at = differing.First();
  if (!at) return "";
  return absl::StrCat("(", at->x, ", ", at->y, ") should be ",
                      expected.At(*at) ? "white" : "black");
}

TEST(GlyphRendererTest, DrawsWhatTheReferenceDoesWithEachKernelSet) {
  GlyphBufferPainter painter;
  for (int seed = 0; seed < 300; ++seed) {
    Case c(seed);
    const Rect clip =
        Intersection(seed % 2 == 0 ? kEverywhere : c.AreaIn(c.screen), Rect::Of(c.screen));
    Bitmap ground(c.screen);
    ground.Paint(kEverywhere, Brush::Of({c.random.Bits()}));
    Bitmap expected;
    expected.CopyFrom(ground);
    reference::Draw(c.buffer, c.resources(), *c.shades, c.at, clip, expected);

    testing::WithEachKernelSet([&](const std::string& kernels) {
      Bitmap frame;
      frame.CopyFrom(ground);
      OneBitCanvas canvas;
      canvas.Attach(frame, *c.shades, nullptr);
      canvas.set_clip(clip);
      painter.Draw(c.buffer, c.resources(), c.at, canvas);
      EXPECT_EQ(FirstDifference(frame, expected), "") << "seed " << seed << ", " << kernels;
      EXPECT_EQ(frame.Count(), expected.Count());
      EXPECT_EQ(canvas.clip(), clip);
    });

    ground.Paint(expected, kFlipBits);
    EXPECT_EQ(ground.Count(Extent(c.buffer, *c.font) + c.at), ground.Count()) << "seed " << seed;
  }
}

TEST(GlyphRendererTest, DirtyTilesHoldEveryPixelThatChanges) {
  DirtyTiles tiles;
  for (int seed = 0; seed < 150; ++seed) {
    Case c(seed);
    GlyphRenderer renderer(c.resources(), *c.shades);
    Bitmap frame(c.screen);
    Bitmap changed;
    renderer.Render(c.buffer, frame, c.at);
    for (int step = 0; step < 12; ++step) {
      const GlyphBuffer before = c.buffer;
      for (Coord edits = c.random.Between(1, 2); edits > 0; --edits) c.Edit();
      changed.CopyFrom(frame);
      renderer.Render(c.buffer, frame, c.at);
      changed.Paint(frame, kFlipBits);
      Bitmap dirty(c.screen);
      for (const Rect& area : tiles.Find(before, c.buffer, *c.font, c.at, c.screen)) {
        ASSERT_EQ(dirty.Count(area), 0) << "seed " << seed << " lists a tile twice";
        dirty.Paint(area, kSetBits);
      }
      ASSERT_EQ(changed.CountCommon(dirty), changed.Count())
          << "seed " << seed << ", step " << step;
    }
    Bitmap expected(c.screen);
    reference::Render(c.buffer, c.resources(), *c.shades, expected, c.at);
    ASSERT_EQ(FirstDifference(frame, expected), "") << "seed " << seed;
  }
}

TEST(GlyphRendererTest, BlackAndWhiteLookTheSameInColor) {
  GlyphBufferPainter painter;
  for (int seed = 0; seed < 60; ++seed) {
    Case c(seed, /*plain=*/true);
    Image image;
    ColorCanvas<Color> canvas;
    canvas.Attach(image.MakeColor(c.screen));
    canvas.Clear(kWhite);
    painter.Draw(c.buffer, c.resources(), c.at, canvas);
    Bitmap expected(c.screen);
    reference::Render(c.buffer, c.resources(), *c.shades, expected, c.at);
    ASSERT_EQ(FirstDifference(OneBit(image).value().bits(), expected), "") << "seed " << seed;
  }
}

TEST(GlyphRendererTest, DrawingNeverAllocatesOnceWarmedForASize) {
  for (int seed = 0; seed < 40; ++seed) {
    Case c(seed);
    const int64_t at_start = allocations;
    GlyphRenderer renderer(c.resources(), *c.shades);
    ASSERT_GT(allocations, at_start) << "allocations aren't being counted";
    Bitmap frame(c.screen);
    const Bitmap black(c.screen);
    RowMask rows(c.screen.height);
    DirtyTiles tiles;
    tiles.Find(c.buffer, c.buffer, *c.font, {}, c.screen);

    GlyphBufferPainter painter;
    Surface<Color> surface(c.screen);
    ColorCanvas<Color> canvas;
    canvas.Attach(surface);
    canvas.Clear(kWhite);
    // The canvas makes its own scratch row when it first blends.
    canvas.Fill({0, 0, 1, 1}, {.color = Rgba(0, 0, 0, 128)});

    for (int step = 0; step < 5; ++step) {
      const GlyphBuffer before = c.buffer;
      c.Edit();
      const int64_t warm = allocations;
      renderer.Render(before, frame, c.at);
      tiles.Find(before, c.buffer, *c.font, c.at, c.screen);
      ChangedRows(black, frame, rows);
      painter.Draw(c.buffer, c.resources(), c.at, canvas);
      ASSERT_EQ(allocations, warm) << "seed " << seed << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace frameproof
