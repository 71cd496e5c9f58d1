#include "renderer/scene/assets.h"

#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "renderer/base/room.h"
#include "renderer/formats/fonts/font_file.h"
#include "renderer/formats/fonts/playdate.h"
#include "renderer/formats/maps/tiled/tiled_map.h"
#include "renderer/scene/one_bit_setup.h"
#include "renderer/scene/sheet_setup.h"
#include "renderer/text/fonts/built_in.h"
#include "renderer/world/valley_palette.h"

namespace frameproof {
namespace {

template <typename Map>
absl::Status CheckNewName(const std::string& name, const Map& taken) {
  if (name.empty()) return InvalidField("name", "a name is needed");
  if (taken.contains(name)) return InvalidField("name", "\"", name, "\" is given twice");
  return absl::OkStatus();
}

absl::Status Spend(int64_t pixels, Assets& assets) {
  // Many small assets add up.
  NeedRoom(0);
  assets.pixels += pixels;
  if (assets.pixels <= limits::kScenePixels) return absl::OkStatus();
  return InvalidField("file", "the scene's pictures and fonts are past the limit of ",
                      limits::kScenePixels, " pixels in all");
}

absl::StatusOr<std::optional<Color>> ReadKey(const std::string& key, const Assets& assets) {
  if (key.empty()) return std::nullopt;
  return AtField("key", assets.FindColor(key));
}

// Returns the scene's own colours, in order.
absl::StatusOr<std::vector<NamedColor>> LoadPalette(const pb::Scene& scene, Assets& assets) {
  std::vector<NamedColor> palette;
  for (const pb::NamedColor& entry : scene.palette()) {
    const std::string path = Item("palette", std::ssize(palette));
    RETURN_IF_ERROR(In(path, CheckNewName(entry.name(), assets.colors)));
    ASSIGN_OR_RETURN(const Color color, At(path + ".color", assets.FindColor(entry.color())));
    assets.colors[entry.name()] = color;
    palette.push_back({entry.name(), color});
  }
  return palette;
}

absl::StatusOr<std::vector<Point>> ReadSpawns(
    absl::string_view field, const google::protobuf::RepeatedPtrField<pb::Point>& cells,
    Size size) {
  RETURN_IF_ERROR(CheckRange(field, cells.size(), 0, limits::kOperations));
  std::vector<Point> spawns;
  for (const pb::Point& cell : cells) {
    if (!Rect::Of(size).Contains(Point{cell.x(), cell.y()})) {
      return InvalidField(Item(field, std::ssize(spawns)), "(", cell.x(), ", ", cell.y(),
                          ") is outside the world's ", size.width, "x", size.height, " cells");
    }
    spawns.push_back({cell.x(), cell.y()});
  }
  return spawns;
}

absl::Status LoadWorld(const pb::World& world, Assets& assets) {
  ValleyPlan plan;
  if (world.has_cells()) {
    ASSIGN_OR_RETURN(plan.cells, In("cells", ReadSize(world.cells(), 1, limits::kWorldSide)));
  }
  ASSIGN_OR_RETURN(plan.shrubs, ReadSpawns("shrubs", world.shrubs(), plan.cells));
  ASSIGN_OR_RETURN(plan.walkers, ReadSpawns("walkers", world.walkers(), plan.cells));
  assets.valley_plan = std::move(plan);
  assets.valley_art = std::make_unique<ValleyArt>();
  for (const NamedColor& entry : valley::NamedColors())
    assets.colors.emplace(entry.name, entry.color);
  return absl::OkStatus();
}

absl::Status LoadSheet(const pb::Sheet& message, const FileReader& read, Assets& assets) {
  RETURN_IF_ERROR(CheckNewName(message.name(), assets.sheets));
  ASSIGN_OR_RETURN(const std::optional<Color> key, ReadKey(message.key(), assets));
  ASSIGN_OR_RETURN(SpriteSheet loaded, ReadSheet(message, read, assets));
  RETURN_IF_ERROR(Spend(loaded.pixels.size().area() + 16 * std::ssize(loaded.frames), assets));
  assets.sheets[message.name()] =
      std::make_unique<NamedSheet>(NamedSheet{message.name(), Sheet(std::move(loaded.pixels), key),
                                              std::move(loaded.frames), std::move(loaded.tags)});
  return absl::OkStatus();
}

absl::Status LoadMap(const pb::Map& message, const FileReader& read, Assets& assets) {
  RETURN_IF_ERROR(CheckNewName(message.name(), assets.maps));
  ASSIGN_OR_RETURN(TileMap map, AtField("file", LoadTiledMap(message.file(), read)));
  RETURN_IF_ERROR(Spend(map.pixels, assets));
  assets.maps.emplace(message.name(), std::move(map));
  return absl::OkStatus();
}

absl::StatusOr<Font> CopyBuiltInFont(const std::string& name, bool proportional) {
  RETURN_IF_ERROR(Assets().FindFont(name).status());
  Font font = LoadBuiltInFont(name);
  if (proportional) font.MakeProportional();
  return font;
}

absl::Status LoadNamedFont(const pb::Font& message, const FileReader& read, Assets& assets) {
  RETURN_IF_ERROR(CheckNewName(message.name(), assets.fonts));
  FontOptions options{.atlas = {.cell = {message.cell().width(), message.cell().height()}},
                      .proportional = message.proportional(),
                      .size = message.size(),
                      .image = message.image()};
  if (message.has_first()) {
    RETURN_IF_ERROR(CheckRange("first", message.first(), 0, 0x10FFFF));
    options.atlas.first = message.first();
  }
  ASSIGN_OR_RETURN(options.atlas.key, ReadKey(message.key(), assets));
  if (message.file().empty() == message.built_in().empty())
    return InvalidField("file", "give this or `built_in`");
  ASSIGN_OR_RETURN(Font font, message.file().empty()
                                  ? AtField("built_in", CopyBuiltInFont(message.built_in(),
                                                                        options.proportional))
                                  : AtField("file", LoadFont(message.file(), options, read)));
  RETURN_IF_ERROR(Spend(2 * static_cast<int64_t>(font.word_count()) +
                            (font.picture ? font.picture->colors.size().area() : 0),
                        assets));
  if (font.HasInkedSpace() && !message.inked_space()) {
    // Other formats label each glyph, so they can't slip by a cell.
    if (font.format == kAtlasFormat || font.format == kPlaydateFormat) {
      return InvalidField(
          "file", message.file(),
          ": the space has ink. If the blank cell was lost, every letter is drawn as its "
          "neighbour: put it back. If the ink is meant, set `inked_space: true` or give "
          "--inked-space");
    }
    assets.warnings.push_back(message.file() + ": the space has ink");
  }
  if (!font.warning.empty()) assets.warnings.push_back(message.file() + ": " + font.warning);
  assets.fonts[message.name()] = std::make_unique<Font>(std::move(font));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Assets> Assets::Load(const pb::Scene& scene, const FileReader& read) {
  Assets assets;
  ASSIGN_OR_RETURN(const std::vector<NamedColor> palette, LoadPalette(scene, assets));
  if (scene.has_world()) RETURN_IF_ERROR(In("world", LoadWorld(scene.world(), assets)));
  if (scene.inks()) {
    for (const NamedColor& ink : InkNames()) assets.colors.emplace(ink.name, ink.color);
  }
  ASSIGN_OR_RETURN(assets.shades, ReadShades(scene, palette, assets.warnings));
  for (int i = 0; i < scene.sheets_size(); ++i) {
    RETURN_IF_ERROR(In(Item("sheets", i), LoadSheet(scene.sheets(i), read, assets)));
  }
  for (int i = 0; i < scene.fonts_size(); ++i) {
    RETURN_IF_ERROR(In(Item("fonts", i), LoadNamedFont(scene.fonts(i), read, assets)));
  }
  for (int i = 0; i < scene.maps_size(); ++i) {
    RETURN_IF_ERROR(In(Item("maps", i), LoadMap(scene.maps(i), read, assets)));
  }
  RETURN_IF_ERROR(CheckRange("ticks_per_second", scene.ticks_per_second(), 0, 1000));
  if (scene.ticks_per_second() > 0) assets.ticks_per_second = scene.ticks_per_second();
  return assets;
}

absl::StatusOr<NamedSheet*> Assets::FindSheet(const std::string& name) const {
  const auto found = sheets.find(name);
  if (found == sheets.end()) return UnknownName("sheet", name, KeysOf(sheets));
  return found->second.get();
}

absl::StatusOr<SpriteFrame> NamedSheet::Frame(absl::string_view field, int64_t number) const {
  if (number >= 0 && number < std::ssize(frames)) return frames[number];
  return InvalidField(field, "sheet \"", name, "\" has no frame ", number,
                      "; choose one from 0 to ", frames.size() - 1);
}

absl::StatusOr<SpriteFrame> NamedSheet::Region(const pb::Rect& source) const {
  ASSIGN_OR_RETURN(const Rect region, In("source", ReadRect(source)));
  const Size size = sheet.colors.size();
  if (!region.empty() && Rect::Of(size).Contains(region))
    return SpriteFrame{.source = region, .size = region.size()};
  return InvalidField("source", "it is empty, or not inside the ", size.width, "x", size.height,
                      " sheet \"", name, "\"");
}

absl::StatusOr<Color> Assets::FindColor(absl::string_view text) const {
  if (const auto found = colors.find(text); found != colors.end()) return found->second;
  absl::StatusOr<Color> color = ParseColor(text);
  if (color.ok()) return color;
  return Invalid(color.status().message(), ", or a name from the palette");
}

absl::StatusOr<Color> ParseColor(absl::string_view text) {
  absl::string_view digits = text;
  if (absl::ConsumePrefix(&digits, "#")) {
    if (const std::optional<Color> color = ParseHexColor(digits)) return *color;
  }
  return Invalid(
      text.empty() ? "a colour is needed" : absl::StrCat("\"", text, "\" is not a colour"),
      "; write #RRGGBB or #RRGGBBAA");
}

absl::StatusOr<const Font*> Assets::FindFont(const std::string& name) const {
  if (const auto found = fonts.find(name); found != fonts.end()) return found->second.get();
  if (const Font* font = BuiltInFont(name.empty() ? kDefaultFont : name)) return font;
  std::vector<std::string> known = KeysOf(fonts);
  for (const absl::string_view built_in : BuiltInFontNames()) known.emplace_back(built_in);
  return UnknownName("font", name, known);
}

}  // namespace frameproof
