#include "renderer/formats/fonts/atlas.h"

#include "absl/container/flat_hash_map.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/fonts/cell.h"
#include "renderer/pixels/geometry_words.h"

namespace frameproof {
namespace {

// Ties go to the colour that got there first.
Color CommonestColor(const Surface<Color>& colors, const Rect& area) {
  absl::flat_hash_map<Color, int64_t> counts;
  Color commonest = kClear;
  int64_t most = 0;
  for (Coord y = area.y; y < area.bottom(); ++y) {
    for (const Color color : std::span(colors.Row(y) + area.x, area.width)) {
      if (++counts[color] <= most) continue;
      commonest = color;
      ++most;
    }
  }
  return commonest;
}

}  // namespace

absl::StatusOr<Size> CountCells(Size picture, Size cell, std::string& warning) {
  const std::string uneven =
      absl::StrCat("a ", Spelled(picture), " picture doesn't divide into cells of ", Spelled(cell));
  if (cell.width < 1 || cell.height < 1) return Invalid(uneven);
  const Size grid{picture.width / cell.width, picture.height / cell.height};
  const bool strip_at_right = picture.width % cell.width != 0;
  const bool strip_below = picture.height % cell.height != 0;
  if (grid.area() == 0 || (strip_at_right && strip_below)) return Invalid(uneven);
  if (strip_at_right || strip_below)
    warning = absl::StrCat(uneven, "; the strip ", strip_below ? "below" : "at the right",
                           " is left out");
  return grid;
}

absl::StatusOr<Font> ReadAtlas(const Image& image, const AtlasOptions& options) {
  const Size cell = options.cell;
  Font font;
  ASSIGN_OR_RETURN(const Size grid, CountCells(image.size(), cell, font.warning));
  const auto corner = [&](Coord index) {
    return Point{index % grid.width * cell.width, index / grid.width * cell.height};
  };

  Sheet picture(ColorsOf(image), options.key);
  if (!options.key && picture.opacity == Opacity::kOpaque) {
    // A space that isn't one colour is no guide: it may be a letter, in an atlas that lost a cell.
    const Coord space = Coord{' '} - options.first;
    const bool has_space = space >= 0 && space < grid.area();
    const Rect sample = Rect::Of(corner(has_space ? space : 0), cell);
    const Color first = image.At(sample.origin());
    bool plain = has_space;
    for (Coord i = 0; plain && i < cell.area(); ++i) {
      plain = image.At(sample.origin() + Point{i % cell.width, i / cell.width}) == first;
    }
    const Color key = plain ? first : CommonestColor(picture.colors, image.bounds());
    picture = Sheet(std::move(picture.colors), key);
  }

  font.format = std::string(kAtlasFormat);
  font.line_height = font.baseline = cell.height;
  for (Coord index = 0; index < grid.area(); ++index) {
    const Point at = corner(index);
    RETURN_IF_ERROR(font.AddGlyph({cell.width, cell.height, 0, 0, cell.width}, at));
    font.InkPixels(
        [&](Coord x, Coord y) { return Alpha(picture.colors.Row(at.y + y)[at.x + x]) >= 128; });
    const Coord character = options.first + index;
    if (IsCodePoint(character) && (font.glyphs().back().inked || IsBlank(character))) {
      font.MapNewest(character);
    }
  }
  font.picture = std::move(picture);
  return font;
}

absl::StatusOr<Image> WriteAtlas(const Font& font, char32_t first, char32_t last) {
  constexpr Coord kColumns = 16;
  if (first > last || last > 0x10FFFF) {
    return Invalid(CodePointName(first), " to ", CodePointName(last),
                   " is not a range of code points");
  }
  const Rect cell = CellAroundPen(font);
  RETURN_IF_ERROR(CheckCell(cell.size()));
  const Coord count = last - first + 1;
  const Size size{kColumns * cell.width, CeilDiv(count, kColumns) * cell.height};
  RETURN_IF_ERROR(
      At(absl::StrCat("an atlas of ", count, " cells"), CheckImageSize(size.width, size.height)));

  Image image;
  Surface<Color>& colors = image.MakeColor(size);
  std::fill_n(colors.Row(0), size.area(), kClear);
  for (Coord index = 0; index < count; ++index) {
    const Glyph* glyph = font.Find(first + index);
    if (glyph == nullptr) continue;
    const Point corner{index % kColumns * cell.width, index / kColumns * cell.height};
    ForEachInkPixel(font, *glyph, corner - cell.origin(),
                    [&](Point at) { colors.Row(at.y)[at.x] = kWhite; });
  }
  return image;
}

}  // namespace frameproof
