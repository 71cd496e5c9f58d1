#include "renderer/scene/scene_palette.h"

#include "renderer/onebit/patterns.h"
#include "renderer/pixels/image.h"

namespace frameproof {

Index ScenePalette::Add(Color color) {
  const std::optional<Index> index =
      palette_ && !IsTranslucent(color) ? palette_->Add(color, kCapacity) : std::nullopt;
  if (!index) palette_.reset();
  return index.value_or(0);
}

void ScenePalette::AddClear() { Add(kClear); }

Paint ScenePalette::Mix(Color color, Use use) {
  if (color == kClear) return {};
  const Shade shade = shades_.Of(color, use);
  return {.color = color,
          .index = Add(color),
          .brush = Brush::Of(shade.pattern).Through(patterns::Passing(Alpha(color))),
          .edged = use == Use::kGlyph && shade.edged};
}

Paint ScenePalette::MixForRectangle(Color color) {
  Paint paint = Mix(color, Use::kShape);
  if (shades_.Of(color, Use::kShape).flips) paint.brush = kFlipBits.Through(paint.brush.erase);
  return paint;
}

const IndexTable* ScenePalette::AddSheet(Sheet& sheet, Color tint) {
  if (sheet.opacity == Opacity::kTranslucent || IsTranslucent(tint)) palette_.reset();
  if (!palette_) return nullptr;
  const auto [entry, is_new] = sheet_indices_.try_emplace(&sheet);
  if (is_new && !IndexColors(sheet.colors, kCapacity, true, *palette_, sheet.indices)) {
    palette_.reset();
    return nullptr;
  }
  if (tint == kWhite || tint == kClear) return nullptr;

  std::bitset<Palette::kCapacity>& used = entry->second;
  if (used.none()) {
    for (const Index index : std::span(sheet.indices.Row(0), sheet.indices.size().area()))
      used[index] = true;
  }
  const auto [table, is_new_tint] = tints_.try_emplace({&sheet, tint});
  for (int index = 0; is_new_tint && palette_ && index < kCapacity; ++index) {
    if (!used[index]) continue;
    table->second.entries[index] = Add(Tinted((*palette_)[index], tint));
    table->second.size = index + 1;
  }
  return &table->second;
}

}  // namespace frameproof
