#include "renderer/text/text_painter.h"

#include <array>

namespace frameproof {
namespace {

constexpr Paint kEdgePaint{.color = kWhite, .brush = kSetBits};

// 1024 * sin(2 * pi * step / 64).
Coord Sine(Coord step) {
  constexpr std::array<Coord, 17> kQuarter = {0,   100, 200, 297, 392, 483,  569,  650, 724,
                                              792, 851, 903, 946, 980, 1004, 1019, 1024};
  const Coord half = step % 32;
  const Coord value = kQuarter[half <= 16 ? half : 32 - half];
  return step < 32 ? value : -value;
}

// Adds the room that the style's effects take around an area of the font's pixels.
Rect WithEffects(Rect area, const TextStyle& style) {
  if (area.empty()) return {};
  area = {area.x, area.y - style.wave.amplitude, area.width,
          area.height + 2 * style.wave.amplitude};
  if (style.outline) area = area.Grown(1);
  return style.shadow ? Union(area, area + Point{1, 1}) : area;
}

// A glyph's bitmap may have blank columns, which take no room.
Rect BoundsWithInk(const PlacedText& text) {
  Rect taken = text.layout.bounds();
  for (const PlacedGlyph& placed : text.layout.glyphs()) {
    if (taken.Contains(placed.bounds())) continue;
    taken = Union(taken, text.style.own_colors
                             ? placed.bounds()
                             : placed.font->InkBounds(*placed.glyph) + placed.bounds().origin());
  }
  return taken;
}

// Up to 64 of a glyph's columns, from `x` on, with its top at `y`.
BitStrip StripOf(const PlacedGlyph& placed, int32_t x, Coord y) {
  const Glyph& glyph = *placed.glyph;
  return {placed.font->Strip(glyph, x / 64), placed.x + x, static_cast<int32_t>(y),
          std::min(64, glyph.width - x), glyph.height};
}

[[gnu::cold]] void AddLaterStrips(const PlacedGlyph& placed, Coord y, std::vector<BitStrip>& out) {
  for (int32_t x = 64; x < placed.glyph->width; x += 64) out.push_back(StripOf(placed, x, y));
}

Rect BackgroundOf(const PlacedText& text) {
  return text.style.background ? text.Frame().Grown(text.style.padding * text.style.scale) : Rect{};
}

}  // namespace

Coord Wave::Offset(Coord ordinal, int64_t tick) const {
  if (amplitude == 0) return 0;
  const Coord step = (ordinal % length * 64 / length + tick % period * 64 / period) % 64;
  const Coord height = amplitude * Sine(step);
  return -(height + (height < 0 ? -512 : 512)) / 1024;
}

Rect PlacedText::Frame() const {
  const Rect text = layout.bounds().Scaled(style.scale) + at;
  return {box.width > 0 ? at.x : text.x, box.height > 0 ? at.y : text.y,
          box.width > 0 ? box.width : text.width, box.height > 0 ? box.height : text.height};
}

Rect PlacedText::Bounds() const {
  return Union(WithEffects(layout.bounds(), style).Scaled(style.scale) + at, BackgroundOf(*this));
}

Rect PlacedText::Taken() const { return BoundsWithInk(*this).Scaled(style.scale) + at; }

Rect PlacedText::TakenWithEffects() const {
  return Union(WithEffects(BoundsWithInk(*this), style).Scaled(style.scale) + at,
               BackgroundOf(*this));
}

Rect PlacedText::Extent() const {
  const Rect glyphs = WithEffects(layout.extent(), style).Scaled(style.scale) + at;
  return Union(style.ink.edged && !glyphs.empty() ? glyphs.Grown(1) : glyphs, BackgroundOf(*this));
}

Rect PlacedText::GlyphArea(const PlacedGlyph& glyph) const {
  return (glyph.bounds() + Point{0, style.wave.Offset(glyph.ordinal, tick)}).Scaled(style.scale) +
         at;
}

// Fills coverage_ with the glyphs that touch `visible`, and returns the area that it stands for.
// Both are in the font's pixels.
Rect TextPainter::Rasterize(const PlacedText& text, const Rect& visible, bool skip_pictures) {
  const TextLayout& layout = text.layout;
  const Wave& wave = text.style.wave;
  const bool as_laid_out =
      wave.amplitude == 0 && !skip_pictures && visible.Contains(layout.extent());
  Rect area = as_laid_out ? layout.extent() : Rect{};
  // Each glyph has room for one strip. A wide one's others go after them all.
  strips_.resize(layout.glyphs().size());
  Coord count = 0;
  const auto add = [&](const PlacedGlyph& placed, Coord y) __attribute__((always_inline)) {
    strips_[count++] = StripOf(placed, 0, y);
    if (placed.glyph->width > 64) AddLaterStrips(placed, y, strips_);
  };
  if (as_laid_out) {
    for (const PlacedGlyph& placed : layout.glyphs()) add(placed, placed.y);
  } else {
    for (const PlacedGlyph& placed : layout.glyphs()) {
      const Rect bounds = placed.bounds() + Point{0, wave.Offset(placed.ordinal, text.tick)};
      if (!Overlap(bounds, visible) || (skip_pictures && placed.font->picture)) continue;
      area = Union(area, bounds);
      add(placed, bounds.y);
    }
  }
  strips_.erase(strips_.begin() + count, strips_.begin() + std::ssize(layout.glyphs()));
  if (strips_.empty()) return {};
  if (text.style.outline || text.style.ink.edged) area = area.Grown(1);
  coverage_.Reset(area.size());
  ActiveKernels().or_strips(coverage_.From(0, 0), strips_, -area.origin());
  return area;
}

void TextPainter::Draw(const PlacedText& text, Canvas& canvas) {
  const TextStyle& style = text.style;
  if (style.background) canvas.Fill(BackgroundOf(text), *style.background);
  // A glyph two pixels outside the clip can still reach it with its outline's shadow.
  const Rect visible = CellsUnder(canvas.clip() - text.at, {style.scale, style.scale}).Grown(2);
  Rect area = Rasterize(text, visible, /*skip_pictures=*/false);
  if (area.empty()) return;

  // Calls paint(mask, top left) with a mask of the font's pixels, moved by `offset` of them.
  const auto on_screen = [&](const Bitmap& mask, Point offset, auto paint) {
    const Rect screen = (area + offset).Scaled(style.scale) + text.at;
    if (style.scale == 1) return paint(mask, screen.origin());
    const Rect needed = Intersection(screen, canvas.clip().Grown(1));
    if (needed.empty()) return;
    Enlarge(mask, style.scale, needed - screen.origin(), scaled_);
    paint(scaled_, needed.origin());
  };
  const auto fill = [&](const Bitmap& mask, Point offset, const Paint& paint) {
    on_screen(mask, offset, [&](const Bitmap& bits, Point at) { canvas.Fill(bits, at, paint); });
  };

  if (style.outline) Dilate(coverage_, scratch_, outlined_);
  if (style.shadow) fill(style.outline ? outlined_ : coverage_, {1, 1}, *style.shadow);
  if (style.outline) fill(outlined_, {}, *style.outline);
  if (style.own_colors) {
    DrawOwnColors(text, canvas);
    area = Rasterize(text, visible, /*skip_pictures=*/true);
    if (area.empty()) return;
  }
  on_screen(coverage_, {}, [&](const Bitmap& bits, Point at) {
    if (style.ink.edged && canvas.draws_edges()) {
      Dilate(bits, scratch_, edge_);
      canvas.Fill(edge_, at, kEdgePaint);
    }
    canvas.Fill(bits, at, style.ink);
  });
}

void TextPainter::DrawOwnColors(const PlacedText& text, Canvas& canvas) {
  for (const PlacedGlyph& placed : text.layout.glyphs()) {
    const std::optional<Sheet>& picture = placed.font->picture;
    if (!picture) continue;
    const Glyph& glyph = *placed.glyph;
    const Rect area = text.GlyphArea(placed);
    canvas.Blit({.sheet = &*picture,
                 .source = {glyph.picture_x, glyph.picture_y, glyph.width, glyph.height},
                 .opacity = picture->opacity,
                 .stretched = area.size(),
                 .tint = text.style.tint,
                 .tinted_indices = text.style.tinted_indices},
                area.origin());
  }
}

}  // namespace frameproof
