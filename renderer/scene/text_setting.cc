#include "renderer/scene/text_setting.h"

namespace frameproof {
namespace {

constexpr char kDefaultColor[] = "#F5EBD7";
constexpr Coord kMaxScale = 64;
constexpr Coord kMaxSpacing = Font::kMaxGlyphSide;
constexpr int kMaxFallbacks = 16;

// Both of the schema's enumerations run: unspecified, start, centre, end.
absl::StatusOr<Alignment> ReadAlignment(absl::string_view field, int value) {
  RETURN_IF_ERROR(CheckRange(field, value, 0, 3));
  return static_cast<Alignment>(std::max(value, 1) - 1);
}

absl::Status ReadFonts(const pb::Text& text, const Assets& assets,
                       std::vector<const Font*>& fonts) {
  RETURN_IF_ERROR(CheckRange("fallback_fonts", text.fallback_fonts_size(), 0, kMaxFallbacks));
  ASSIGN_OR_RETURN(fonts.emplace_back(), AtField("font", assets.FindFont(text.font())));
  for (int i = 0; i < text.fallback_fonts_size(); ++i) {
    ASSIGN_OR_RETURN(fonts.emplace_back(),
                     AtField(Item("fallback_fonts", i), assets.FindFont(text.fallback_fonts(i))));
  }
  return absl::OkStatus();
}

absl::Status ReadLayout(const pb::Text& text, TextSetting& setting) {
  LayoutOptions& options = setting.options;
  const Coord scale = setting.style.scale;
  ASSIGN_OR_RETURN(setting.box, ReadSize(text, 0, limits::kCoordinate));
  options.box = {setting.box.width > 0 ? std::max<Coord>(setting.box.width / scale, 1) : 0,
                 setting.box.height > 0 ? std::max<Coord>(setting.box.height / scale, 1) : 0};
  ASSIGN_OR_RETURN(options.horizontal, ReadAlignment("align", text.align()));
  ASSIGN_OR_RETURN(options.vertical, ReadAlignment("vertical_align", text.vertical_align()));
  options.wrap = text.wrap();
  if (options.wrap && setting.box.width == 0)
    return InvalidField("wrap", "it needs a `width` to wrap to");
  if (text.has_tab_size()) options.tab_size = text.tab_size();
  options.extra_tracking = text.tracking();
  options.extra_line_height = text.line_spacing();
  RETURN_IF_ERROR(CheckRange("tab_size", options.tab_size, 0, 64));
  RETURN_IF_ERROR(CheckRange("tracking", text.tracking(), -kMaxSpacing, kMaxSpacing));
  return CheckRange("line_spacing", text.line_spacing(), -setting.fonts[0]->line_height,
                    kMaxSpacing);
}

absl::Status ReadEffects(const pb::Text& text, OpContext& context, TextStyle& style) {
  const auto mix = [&](absl::string_view field, const std::string& color, Use use,
                       std::optional<Paint>& out) {
    if (color.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(out, context.Mix(field, color, use));
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(
      style.ink,
      context.Mix("color", text.color().empty() ? kDefaultColor : text.color(), Use::kGlyph));
  RETURN_IF_ERROR(mix("shadow", text.shadow(), Use::kGlyph, style.shadow));
  RETURN_IF_ERROR(mix("outline", text.outline(), Use::kGlyph, style.outline));
  RETURN_IF_ERROR(mix("background", text.background(), Use::kBackground, style.background));
  RETURN_IF_ERROR(CheckRange("padding", text.padding(), 0, kMaxSpacing));
  RETURN_IF_ERROR(CheckRange("scale", text.scale(), 0, kMaxScale));
  RETURN_IF_ERROR(CheckRange("wave.amplitude", text.wave().amplitude(), 0, kMaxSpacing));
  RETURN_IF_ERROR(CheckRange("wave.length", text.wave().length(), 0, limits::kCoordinate));
  RETURN_IF_ERROR(CheckRange("wave.period", text.wave().period(), 0, limits::kCoordinate));
  style.padding = text.padding();
  style.scale = std::max(text.scale(), 1);
  style.wave.amplitude = text.wave().amplitude();
  if (text.wave().length() > 0) style.wave.length = text.wave().length();
  if (text.wave().period() > 0) style.wave.period = text.wave().period();
  return absl::OkStatus();
}

absl::Status ReadOwnColors(const pb::Text& text, OpContext& context, TextSetting& setting) {
  if (!text.own_colors())
    return text.tint().empty() ? absl::OkStatus() : InvalidField("tint", "it needs `own_colors`");
  if (!setting.fonts[0]->picture)
    return InvalidField("own_colors", "the font has no picture, only shapes");
  TextStyle& style = setting.style;
  style.own_colors = true;
  if (!text.tint().empty()) {
    ASSIGN_OR_RETURN(style.tint, AtField("tint", context.assets.FindColor(text.tint())));
  }
  // A view may not index the scene's pictures, and one table can't tint two of them.
  const auto has_picture = [](const Font* font) { return font->picture.has_value(); };
  if (context.variables == nullptr || std::ranges::count_if(setting.fonts, has_picture) > 1) {
    context.paints.RuleOutIndices();
  } else {
    style.tinted_indices =
        context.paints.AddSheet(*context.assets.fonts.at(text.font())->picture, style.tint);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<TextSetting> ReadTextSetting(const pb::Text& text, OpContext& context) {
  TextSetting setting;
  ASSIGN_OR_RETURN(setting.at, ReadPoint(text));
  RETURN_IF_ERROR(ReadFonts(text, context.assets, setting.fonts));
  RETURN_IF_ERROR(ReadEffects(text, context, setting.style));
  RETURN_IF_ERROR(ReadLayout(text, setting));
  RETURN_IF_ERROR(ReadOwnColors(text, context, setting));
  return setting;
}

}  // namespace frameproof
