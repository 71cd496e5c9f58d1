#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/scene.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/base/words.h"
#include "renderer/formats/sprites/sprite_sheet.h"
#include "renderer/maps/tile_map.h"
#include "renderer/onebit/shades.h"
#include "renderer/scene/proto_geometry.h"
#include "renderer/text/font.h"
#include "renderer/world/valley.h"
#include "renderer/world/valley_art.h"

namespace frameproof {

struct NamedSheet {
  // The frame of that number. If there is none, the error blames `field`.
  absl::StatusOr<SpriteFrame> Frame(absl::string_view field, int64_t number) const;
  // A rectangle of the sheet, as a frame. Refuses one that isn't inside.
  absl::StatusOr<SpriteFrame> Region(const pb::Rect& source) const;
  // The region or the frame that a message chooses with its `source` or its `frame`.
  template <typename Message>
  absl::StatusOr<SpriteFrame> PartOf(const Message& message) const {
    return message.has_source() ? Region(message.source()) : Frame("frame", message.frame());
  }

  std::string name;
  Sheet sheet;
  std::vector<SpriteFrame> frames;
  std::map<std::string, SpriteTag> tags;
};

// Everything that a scene's operations refer to by name.
struct Assets {
  // Errors carry the field at fault.
  static absl::StatusOr<Assets> Load(const pb::Scene& scene, const FileReader& read);

  absl::StatusOr<Color> FindColor(absl::string_view text) const;
  absl::StatusOr<const Font*> FindFont(const std::string& name) const;
  absl::StatusOr<NamedSheet*> FindSheet(const std::string& name) const;

  // The time of a tick, rounded down.
  int64_t Milliseconds(int64_t tick) const { return tick * 1000 / ticks_per_second; }

  int64_t ticks_per_second = 60;
  std::map<std::string, Color, std::less<>> colors;
  std::unique_ptr<const Shades> shades;
  // Held by pointer, because operations borrow them and indexing them comes later.
  std::map<std::string, std::unique_ptr<NamedSheet>> sheets;
  std::map<std::string, std::unique_ptr<Font>> fonts;
  std::map<std::string, TileMap> maps;
  // Both set if the scene has a world.
  std::optional<ValleyPlan> valley_plan;
  std::unique_ptr<ValleyArt> valley_art;

  std::vector<std::string> warnings;
  // Spent against limits::kScenePixels. 64 bits of a font's glyphs count as two pixels.
  int64_t pixels = 0;
};

// Reads #RRGGBB or #RRGGBBAA.
absl::StatusOr<Color> ParseColor(absl::string_view text);

template <typename Map>
std::vector<std::string> KeysOf(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace frameproof
