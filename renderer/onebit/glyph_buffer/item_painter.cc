#include "renderer/onebit/glyph_buffer/item_painter.h"

#include <array>

#include "renderer/onebit/patterns.h"

namespace frameproof {
namespace {

// Pictures are resampled a tile at a time, so that scratch space has a fixed size.
constexpr Coord kTileSide = 64;
constexpr Size kTile{kTileSide, kTileSide};

constexpr Paint kMissing{.color = InkShades::kGrey, .brush = Brush::Of(patterns::kDither50)};

// How a picture is stretched along x, or along y.
struct Axis {
  Coord source;
  Coord source_length;
  Coord dest;
  Coord dest_length;
  bool flip;
  // The picture's own length, and the one that `source` is measured against.
  Coord length;
  Coord declared_length;

  // The picture's pixel under the centre of the screen's pixel `at`, or -1.
  Coord Sample(Coord at) const {
    const Coord offset = flip ? dest + dest_length - 1 - at : at - dest;
    // Three coordinates multiplied can pass 64 bits.
    const __int128_t halves = 2 * __int128_t{dest_length};
    const __int128_t place = source * halves + __int128_t{2 * offset + 1} * source_length;
    if (place < 0 || place >= declared_length * halves) return -1;
    return static_cast<Coord>(place * length / (declared_length * halves));
  }
};

// The picture's columns and rows that a tile of the screen shows, with -1 for none.
struct Samples {
  Rect tile;
  std::array<Coord, kTileSide> columns;
  std::array<Coord, kTileSide> rows;
};

// Calls draw(Samples) for each tile of the clip.
template <typename Draw>
void ForEachTile(const GlyphPass& pass, const SpriteItem& sprite, Size size, Size declared,
                 Draw draw) {
  const Rect& source = sprite.source;
  const Rect dest = pass.OnScreen(sprite.dest);
  const Axis across{source.x,      source.width, dest.x,        dest.width,
                    sprite.flip_x, size.width,   declared.width};
  const Axis down{source.y,      source.height, dest.y,         dest.height,
                  sprite.flip_y, size.height,   declared.height};
  const Rect area = pass.canvas.clip();
  Samples samples;
  Rect& tile = samples.tile;
  for (tile.x = area.x; tile.x < area.right(); tile.x += kTileSide) {
    tile.width = std::min(kTileSide, area.right() - tile.x);
    for (Coord x = 0; x < tile.width; ++x) samples.columns[x] = across.Sample(tile.x + x);
    for (tile.y = area.y; tile.y < area.bottom(); tile.y += kTileSide) {
      tile.height = std::min(kTileSide, area.bottom() - tile.y);
      for (Coord y = 0; y < tile.height; ++y) samples.rows[y] = down.Sample(tile.y + y);
      draw(samples);
    }
  }
}

void Resample(const Bitmap& from, const Samples& samples, Bitmap& out) {
  out.Reset(samples.tile.size());
  uint64_t* words = out.Strip(0);
  for (Coord y = 0; y < samples.tile.height; ++y) {
    const Coord row = samples.rows[y];
    if (row < 0) continue;
    if (y > 0 && row == samples.rows[y - 1]) {
      words[y] = words[y - 1];
      continue;
    }
    uint64_t word = 0;
    for (Coord x = 0; x < samples.tile.width; ++x) {
      const Coord column = samples.columns[x];
      if (column >= 0) word |= (from.Strip(column >> 6)[row] >> (column & 63) & 1) << x;
    }
    words[y] = word;
  }
}

void Resample(Rows<const Color> from, const Samples& samples, Surface<Color>& out) {
  for (Coord y = 0; y < samples.tile.height; ++y) {
    for (Coord x = 0; x < samples.tile.width; ++x) {
      const Point at{samples.columns[x], samples.rows[y]};
      out.Row(y)[x] = at.x < 0 || at.y < 0 ? kClear : from[at.y][at.x];
    }
  }
}

// Sorts the drawn pixels of `colors`, which are to land on `tile`, into white and black.
void Dither(const Surface<Color>& colors, const Rect& tile, uint32_t brightness, Bitmap& white,
            Bitmap& black) {
  white.Reset(tile.size());
  black.Reset(tile.size());
  for (Coord y = 0; y < tile.height; ++y) {
    uint64_t drawn = 0;
    uint64_t lit = 0;
    for (Coord x = 0; x < tile.width; ++x) {
      const Color color = colors.Row(y)[x];
      const Pattern pattern = patterns::Dithered((Light(color) * brightness + 127) / 255);
      drawn |= uint64_t{color != kClear} << x;
      lit |= uint64_t{pattern.At(tile.origin() + Point{x, y})} << x;
    }
    white.Strip(0)[y] = drawn & lit;
    black.Strip(0)[y] = drawn & ~lit;
  }
}

// The paint for a sprite's white pixels, or for its black ones.
Paint PaintFor(const GlyphPass& pass, const SpriteItem& sprite, bool white) {
  uint32_t level = white ? sprite.brightness : 0;
  Pattern pattern = patterns::Passing(level);
  if (sprite.paint == SpritePaint::kDimmed) {
    level = (level + 256) / 2;
    pattern = pattern | patterns::kDither50;
  }
  const Paint paint = sprite.paint == SpritePaint::kSolid
                          ? pass.Mix(sprite.color, Use::kShape)
                          : Paint{.color = Rgba(level, level, level), .brush = Brush::Of(pattern)};
  return {.color = Rgba(Red(paint.color), Green(paint.color), Blue(paint.color), sprite.opacity),
          .brush = paint.brush.Through(patterns::Passing(sprite.opacity))};
}

bool Flips(const GlyphPass& pass, const RectangleItem& rectangle) {
  return pass.one_bit != nullptr && pass.one_bit->shades().Of(rectangle.color, Use::kShape).flips;
}

}  // namespace

ItemPainter::ItemPainter() : white_(kTile), black_(kTile) { colors_.colors.Resize(kTile); }

void ItemPainter::DrawLayer(const GlyphPass& pass, ItemLayer layer) {
  Canvas& canvas = pass.canvas;
  const Rect clip = canvas.clip();
  for (const GlyphItem& item : pass.buffer.items()) {
    if (item.layer != layer) continue;
    const Rect area = Intersection(pass.OnScreen(item.clip), clip);
    if (area.empty()) continue;
    canvas.set_clip(area);
    if (const auto* rectangle = std::get_if<RectangleItem>(&item.shape)) {
      if (!Flips(pass, *rectangle)) canvas.Fill(area, pass.Mix(rectangle->color, Use::kShape));
    } else if (const auto* sprite = std::get_if<SpriteItem>(&item.shape)) {
      const Images* images = pass.resources.images;
      DrawSprite(pass, images != nullptr ? images->Find(sprite->image) : nullptr, *sprite);
    } else {
      DrawPicture(pass, std::get<PictureItem>(item.shape));
    }
  }
  canvas.set_clip(clip);
}

void ItemPainter::DrawFlips(const GlyphPass& pass) {
  for (const GlyphItem& item : pass.buffer.items()) {
    const auto* rectangle = std::get_if<RectangleItem>(&item.shape);
    if (rectangle == nullptr) continue;
    const Rect area = pass.OnScreen(item.clip);
    if (Overlap(area, pass.canvas.clip()) && Flips(pass, *rectangle))
      pass.canvas.Fill(area, {.brush = kFlipBits});
  }
}

void ItemPainter::DrawSprite(const GlyphPass& pass, const OneBitImage* image,
                             const SpriteItem& sprite) {
  Canvas& canvas = pass.canvas;
  if (image == nullptr) return canvas.Fill(canvas.clip(), kMissing);
  const Paint white = PaintFor(pass, sprite, true);
  const Paint black = PaintFor(pass, sprite, false);
  const Rect dest = pass.OnScreen(sprite.dest);
  if (!sprite.flip_x && !sprite.flip_y && dest.size() == sprite.source.size() &&
      image->size() == image->source_size()) {
    const Point at = dest.origin() - sprite.source.origin();
    canvas.Fill(image->white(), at, white);
    canvas.Fill(image->black(), at, black);
    return;
  }
  ForEachTile(pass, sprite, image->size(), image->source_size(), [&](const Samples& samples) {
    Resample(image->white(), samples, white_);
    Resample(image->black(), samples, black_);
    canvas.Fill(white_, samples.tile.origin(), white);
    canvas.Fill(black_, samples.tile.origin(), black);
  });
}

void ItemPainter::DrawPicture(const GlyphPass& pass, const PictureItem& item) {
  const PaintedPicture* picture = pass.outer.FindPicture(item.picture);
  const SpriteItem sprite{.source = item.source, .dest = item.dest, .brightness = item.brightness};
  if (picture == nullptr) return DrawSprite(pass, nullptr, sprite);
  if (picture->bits() != nullptr) return DrawSprite(pass, picture->bits(), sprite);
  Surface<Color>& colors = colors_.colors;
  ForEachTile(pass, sprite, picture->size(), picture->size(), [&](const Samples& samples) {
    const Rect& tile = samples.tile;
    colors.Resize(tile.size());
    Resample(picture->colors(), samples, colors);
    if (pass.one_bit != nullptr) {
      Dither(colors, tile, item.brightness, white_, black_);
      pass.canvas.Fill(white_, tile.origin(), {.brush = kSetBits});
      pass.canvas.Fill(black_, tile.origin(), {.brush = kClearBits});
      return;
    }
    ActiveKernels().tint(colors.Row(0), colors.Row(0), tile.size().area(),
                         Rgba(item.brightness, item.brightness, item.brightness));
    pass.canvas.Blit(
        {.sheet = &colors_, .source = Rect::Of(tile.size()), .opacity = Opacity::kKeyed},
        tile.origin());
  });
}

}  // namespace frameproof
