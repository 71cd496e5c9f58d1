#include "renderer/onebit/glyph_buffer/reference.h"

#include "renderer/onebit/patterns.h"

namespace frameproof::reference {
namespace {

void Put(Bitmap& frame, Point at, bool white) {
  const uint64_t bit = uint64_t{1} << (at.x % 64);
  uint64_t& word = frame.Strip(at.x / 64)[at.y];
  word = white ? word | bit : word & ~bit;
}

template <typename Visit>
void ForEachPoint(const Rect& area, Visit visit) {
  for (Coord y = area.y; y < area.bottom(); ++y) {
    for (Coord x = area.x; x < area.right(); ++x) visit(Point{x, y});
  }
}

// The column or row of a picture that shows `offset` pixels into `dest`.
Coord SampleAlong(Coord offset, Coord dest, bool flip, Coord start, Coord source, Coord size,
                  Coord declared) {
  const __int128_t d = flip ? dest - 1 - offset : offset;
  const __int128_t position = (__int128_t{2} * dest * start + (2 * d + 1) * source) * size;
  return position < 0 ? -1 : static_cast<Coord>(position / (__int128_t{2} * dest * declared));
}

struct Scene {
  const GlyphBuffer& buffer;
  const GlyphBuffer& outer;
  const GlyphResources& resources;
  const Shades& shades;
  Point at;
  Coord zoom;
  Rect clip;
  Bitmap& frame;

  Rect OnScreen(const Rect& pixels) const { return pixels.Scaled(zoom) + at; }

  void Fill(const Rect& area, Pattern pattern) const {
    ForEachPoint(Intersection(area, clip), [&](Point p) { Put(frame, p, pattern.At(p)); });
  }

  const Glyph* Find(char32_t character, bool wide) const {
    const Glyph* glyph = resources.font->font().Find(character);
    return glyph != nullptr && (glyph->width == 16 || glyph->advance == 16) == wide ? glyph
                                                                                    : nullptr;
  }

  // Calls visit(Rect) with the place on screen of each inked pixel of the cell's glyph.
  template <typename Visit>
  void ForEachInk(Point cell, Visit visit) const {
    const char32_t character = buffer.At(cell).character;
    if (character == ' ') return;
    const Glyph* glyph = nullptr;
    Coord skipped = 0;
    if (character == kContinuation) {
      glyph = Find(buffer.At(cell - Point{1, 0}).character, true);
      skipped = 8;
    } else {
      if (buffer.At(cell + Point{1, 0}).character == kContinuation) glyph = Find(character, true);
      if (glyph == nullptr) glyph = Find(character, false);
      if (glyph == nullptr) glyph = Find('?', false);
    }
    if (glyph == nullptr) return;
    const Font& font = resources.font->font();
    const Point corner = buffer.PixelsOf(Rect::Of(cell, {1, 1})).origin();
    ForEachPoint({0, 0, 8, font.line_height}, [&](Point p) {
      if (font.InkAt(*glyph, {p.x + skipped - glyph->left, p.y - glyph->top}))
        visit(OnScreen(Rect::Of(corner + p, {1, 1})));
    });
  }

  Point SampleAt(Point p, const SpriteItem& sprite, Size size, Size declared) const {
    const Rect dest = OnScreen(sprite.dest);
    const Rect& source = sprite.source;
    return {SampleAlong(p.x - dest.x, dest.width, sprite.flip_x, source.x, source.width, size.width,
                        declared.width),
            SampleAlong(p.y - dest.y, dest.height, sprite.flip_y, source.y, source.height,
                        size.height, declared.height)};
  }

  void DrawSprite(const Rect& area, const OneBitImage* image, const SpriteItem& sprite) const {
    if (image == nullptr) return Fill(area, patterns::kDither50);
    ForEachPoint(area, [&](Point p) {
      const Point from = SampleAt(p, sprite, image->size(), image->source_size());
      if (!image->white().At(from) && !image->black().At(from)) return;
      if (!patterns::Passing(sprite.opacity).At(p)) return;
      bool white = image->white().At(from) && patterns::Passing(sprite.brightness).At(p);
      if (sprite.paint == SpritePaint::kSolid)
        white = shades.Of(sprite.color, Use::kShape).pattern.At(p);
      if (sprite.paint == SpritePaint::kDimmed) white |= patterns::kDither50.At(p);
      Put(frame, p, white);
    });
  }

  void DrawPicture(const Rect& area, const PictureItem& item) const {
    const PaintedPicture* picture = outer.FindPicture(item.picture);
    if (picture == nullptr) return Fill(area, patterns::kDither50);
    const SpriteItem sprite{
        .source = item.source, .dest = item.dest, .brightness = item.brightness};
    if (picture->bits() != nullptr) return DrawSprite(area, picture->bits(), sprite);
    ForEachPoint(area, [&](Point p) {
      const Point from = SampleAt(p, sprite, picture->size(), picture->size());
      if (!Rect::Of(picture->size()).Contains(from)) return;
      const Color color = picture->colors()[from.y][from.x];
      if (Alpha(color) < 128) return;
      Put(frame, p, patterns::Dithered((Light(color) * item.brightness + 127) / 255).At(p));
    });
  }

  void DrawItems(ItemLayer layer) const {
    for (const GlyphItem& item : buffer.items()) {
      if (item.layer != layer) continue;
      const Rect area = Intersection(OnScreen(item.clip), clip);
      if (const auto* rectangle = std::get_if<RectangleItem>(&item.shape)) {
        const Shade shade = shades.Of(rectangle->color, Use::kShape);
        if (!shade.flips) Fill(area, shade.pattern);
      } else if (const auto* sprite = std::get_if<SpriteItem>(&item.shape)) {
        DrawSprite(area,
                   resources.images != nullptr ? resources.images->Find(sprite->image) : nullptr,
                   *sprite);
      } else {
        DrawPicture(area, std::get<PictureItem>(item.shape));
      }
    }
  }

  void Draw() const {
    const Rect cells = Rect::Of(buffer.grid());
    ForEachPoint(cells, [&](Point cell) {
      if (buffer.At(cell).see_through) return;
      Fill(OnScreen(buffer.PixelsOf(Rect::Of(cell, {1, 1}))),
           shades.Of(buffer.At(cell).bg, Use::kBackground).pattern);
    });
    DrawItems(ItemLayer::kUnder);
    ForEachPoint(cells, [&](Point cell) {
      if (!shades.Of(buffer.At(cell).fg, Use::kGlyph).edged) return;
      ForEachInk(cell, [&](const Rect& ink) { Fill(ink.Grown(1), patterns::kWhite); });
    });
    ForEachPoint(cells, [&](Point cell) {
      const Pattern pattern = shades.Of(buffer.At(cell).fg, Use::kGlyph).pattern;
      ForEachInk(cell, [&](const Rect& ink) { Fill(ink, pattern); });
    });
    DrawItems(ItemLayer::kOver);
    for (const GlyphItem& item : buffer.items()) {
      const auto* rectangle = std::get_if<RectangleItem>(&item.shape);
      if (rectangle == nullptr || !shades.Of(rectangle->color, Use::kShape).flips) continue;
      ForEachPoint(Intersection(OnScreen(item.clip), clip),
                   [&](Point p) { Put(frame, p, !frame.At(p)); });
    }
  }
};

}  // namespace

void Draw(const GlyphBuffer& buffer, const GlyphResources& resources, const Shades& shades,
          Point at, const Rect& clip, Bitmap& frame) {
  const Rect inside = Intersection(clip, frame.bounds());
  if (const std::optional<Backdrop>& backdrop = buffer.backdrop()) {
    Scene{*backdrop->scene,
          buffer,
          resources,
          shades,
          at + backdrop->at,
          backdrop->zoom,
          Intersection(inside, backdrop->window + at),
          frame}
        .Draw();
  }
  Scene{buffer, buffer, resources, shades, at, 1, inside, frame}.Draw();
}

void Render(const GlyphBuffer& buffer, const GlyphResources& resources, const Shades& shades,
            Bitmap& frame, Point at) {
  ForEachPoint(frame.bounds(), [&](Point p) { Put(frame, p, true); });
  Draw(buffer, resources, shades, at, frame.bounds(), frame);
}

}  // namespace frameproof::reference
