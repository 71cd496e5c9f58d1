#include "renderer/onebit/one_bit_canvas.h"

#include "absl/cleanup/cleanup.h"
#include "renderer/onebit/patterns.h"

namespace frameproof {
namespace {

// Shades::OfPicture, remembered.
class RecentPatterns {
 public:
  explicit RecentPatterns(const Shades& shades) : shades_(shades) {
    colors_.fill(kBlack);
    patterns_.fill(shades.OfPicture(kBlack));
  }

  Pattern Of(Color color) {
    const uint32_t slot = color * 0x9E3779B1U >> 24;
    if (colors_[slot] != color) [[unlikely]] {
      colors_[slot] = color;
      patterns_[slot] = shades_.OfPicture(color);
    }
    return patterns_[slot];
  }

 private:
  const Shades& shades_;
  std::array<Color, 256> colors_;
  std::array<Pattern, 256> patterns_;
};

}  // namespace

PalettePatterns PatternsOf(const Palette& palette, const Shades& shades) {
  PalettePatterns tables;
  for (int index = 0; index < palette.size(); ++index) {
    const Pattern pattern = shades.OfPicture(palette[index]);
    for (int y = 0; y < 8; ++y) tables[y].entries[index] = pattern.Row(y);
  }
  for (IndexTable& table : tables) table.size = palette.size();
  return tables;
}

void OneBitCanvas::Attach(Bitmap& frame, const Shades& shades, const PalettePatterns* patterns) {
  frame_ = &frame;
  shades_ = &shades;
  patterns_ = patterns;
  set_clip(frame.bounds());
}

void OneBitCanvas::FillInside(std::span<const Rect> areas, const Paint& paint) {
  for (const Rect& area : areas) frame_->Paint(area, paint.brush);
}

void OneBitCanvas::Fill(const Bitmap& mask, Point at, const Paint& paint) {
  frame_->Paint(mask, at, clip(), paint.brush);
}

// Dithers a sheet once it has been drawn from so much that this pays.
void OneBitCanvas::NoteUse(const Sheet& sheet, int64_t pixels, SheetUse& use) {
  const Size size = sheet.indices.size();
  use.pixels += pixels;
  if (use.pixels < 64 * size.area() || dithered_pixels_ + size.area() > DitheredSheet::kMostPixels)
    return;
  dithered_pixels_ += use.dithered_pixels = size.area();
  Bitmap* const frame = frame_;
  const absl::Cleanup restore = [&] { frame_ = frame; };
  use.dithered = std::make_unique<DitheredSheet>(size, [&](Bitmap& copy, Point at) {
    frame_ = &copy;
    PaintIndices(sheet.indices.From({}), Rect::Of(at, size), patterns::Passing(255));
  });
}

void OneBitCanvas::Blit(const Sprite& sprite, Point at) {
  if (sprite.tint == kClear) return;
  if (patterns_ != nullptr && sprite.is_plain()) {
    const Rect area = Intersection(Rect::Of(at, sprite.source.size()), clip());
    if (area.empty()) return;
    if (sprite.sheet != last_sheet_) last_use_ = &sheets_[last_sheet_ = sprite.sheet];
    if (last_use_->version != sprite.sheet->version) {
      dithered_pixels_ -= last_use_->dithered_pixels;
      *last_use_ = {.version = sprite.sheet->version};
    }
    if (last_use_->dithered)
      return last_use_->dithered->Blit(at - sprite.source.origin(), area, *frame_);
    NoteUse(*sprite.sheet, area.size().area(), *last_use_);
  }
  BlitPixels(sprite, at);
}

void OneBitCanvas::BlitPixels(const Sprite& sprite, Point at) {
  const Pattern screen = patterns::Passing(Alpha(sprite.tint));
  if (patterns_ != nullptr) {
    ForSpritePixels(
        sprite, at, clip(), index_scratch_,
        [&](Rows<const Index> rows, const Rect& area) { PaintIndices(rows, area, screen); });
    return;
  }
  Sprite unfaded = sprite;
  unfaded.tint |= kBlack;
  ForSpritePixels(
      unfaded, at, clip(), color_scratch_,
      [&](Rows<const Color> rows, const Rect& area) { PaintColors(rows, area, screen); });
}

void OneBitCanvas::PaintIndices(Rows<const Index> rows, const Rect& area, Pattern screen) {
  ForEachStrip(area, [&](Coord strip, uint64_t /*columns*/) {
    const Rect part = Intersection(area, {64 * strip, area.y, 64, area.height});
    ActiveKernels().paint_indices(frame_->Strip(strip) + area.y,
                                  {rows.first + (part.x - area.x), rows.stride}, part.size(),
                                  static_cast<int>(part.x & 63), area.y, *patterns_, screen);
  });
}

void OneBitCanvas::PaintColors(Rows<const Color> rows, const Rect& area, Pattern screen) {
  RecentPatterns patterns(*shades_);
  for (Coord y = area.y; y < area.bottom(); ++y) {
    ForEachStrip(area, [&](Coord strip, uint64_t /*columns*/) {
      const Rect part = Intersection(area, {64 * strip, y, 64, 1});
      uint64_t drawn = 0;
      uint64_t white = 0;
      for (Coord x = part.right() - 1; x >= part.x; --x) {
        const Color color = rows[y - area.y][x - area.x];
        drawn = 2 * drawn + (Alpha(color) >= 128);
        white = 2 * white + patterns.Of(color).At({x, y});
      }
      drawn = drawn << (part.x & 63) & screen.Word(y);
      uint64_t& word = frame_->Strip(strip)[y];
      word = (word & ~drawn) | (white << (part.x & 63) & drawn);
    });
  }
}

}  // namespace frameproof
