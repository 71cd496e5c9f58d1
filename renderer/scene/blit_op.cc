#include "renderer/scene/op_compiler.h"

namespace frameproof {
namespace {

absl::StatusOr<Rect> ReadSource(const pb::Blit& blit, const NamedSheet& named) {
  const Size size = named.sheet.colors.size();
  if (blit.has_source()) {
    ASSIGN_OR_RETURN(const Rect source, In("source", ReadRect(blit.source())));
    if (!source.empty() && Rect::Of(size).Contains(source)) return source;
    return Invalid("source: it is empty, or not inside the ", size.width, "x", size.height,
                   " sheet \"", blit.sheet(), "\"");
  }
  const Size cell = named.cell;
  const Coord columns = size.width / cell.width;
  const Coord count = size.area() / cell.area();
  if (blit.frame() < 0 || blit.frame() >= count) {
    return Invalid("frame: sheet \"", blit.sheet(), "\" has no frame ", blit.frame(),
                   "; choose one from 0 to ", count - 1);
  }
  return Rect::Of({blit.frame() % columns * cell.width, blit.frame() / columns * cell.height},
                  cell);
}

absl::StatusOr<Color> ReadTint(const pb::Blit& blit, const Assets& assets) {
  Color tint = kWhite;
  if (!blit.tint().empty()) {
    ASSIGN_OR_RETURN(tint, At("tint", assets.FindColor(blit.tint())));
  }
  if (!blit.has_opacity()) return tint;
  RETURN_IF_ERROR(CheckRange("opacity", blit.opacity(), 0, 255));
  return Tinted(tint, Rgba(255, 255, 255, blit.opacity()));
}

}  // namespace

Compiled Compile(const pb::Blit& blit, OpContext& context) {
  const auto& sheets = context.assets.sheets;
  const auto found = sheets.find(blit.sheet());
  if (found == sheets.end()) return At("sheet", UnknownName("sheet", blit.sheet(), KeysOf(sheets)));
  Sheet& sheet = found->second->sheet;

  ASSIGN_OR_RETURN(const Point at, ReadPoint(blit));
  Sprite sprite{.sheet = &sheet, .flip_x = blit.flip_x(), .flip_y = blit.flip_y()};
  ASSIGN_OR_RETURN(sprite.source, ReadSource(blit, *found->second));
  ASSIGN_OR_RETURN(sprite.tint, ReadTint(blit, context.assets));
  if (blit.has_size()) {
    ASSIGN_OR_RETURN(sprite.stretched, In("size", ReadSize(blit.size(), 1, limits::kCoordinate)));
  }
  // Looking closer pays only for small regions, and keeps compiling quick.
  sprite.opacity =
      sprite.source.size().area() <= 1024 ? sheet.OpacityOf(sprite.source) : sheet.opacity;
  sprite.tinted_indices = context.paints.AddSheet(sheet, sprite.tint);
  return FixedOp("blit", Rect::Of(at, sprite.size()),
                 [=](Point origin, Canvas& canvas) { canvas.Blit(sprite, at + origin); });
}

}  // namespace frameproof
