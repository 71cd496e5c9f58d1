#include "server/messages/scene_file.h"

#include "absl/strings/match.h"
#include "renderer/formats/maps/tiled_map.h"

namespace frameproof {

void ForEachPath(pb::Scene& scene, const PathVisitor& visit) {
  const auto if_set = [&](std::string* path) {
    if (!path->empty()) visit(*path);
  };
  for (pb::Sheet& sheet : *scene.mutable_sheets()) if_set(sheet.mutable_file());
  for (pb::Font& font : *scene.mutable_fonts()) {
    if_set(font.mutable_file());
    if_set(font.mutable_image());
  }
  for (pb::Map& map : *scene.mutable_maps()) if_set(map.mutable_file());
}

absl::StatusOr<std::optional<MessageFile>> ReadScene(const std::string& path,
                                                     const FileReader& read, pb::Scene& out) {
  ASSIGN_OR_RETURN(Bytes text, read(path));
  const auto named = [&](absl::string_view end) { return absl::EndsWithIgnoreCase(path, end); };
  if (named(".tmx") || named(".tmj") || (!named(".txtpb") && IsTiledMap(*text))) {
    pb::Map& map = *out.add_maps();
    map.set_name("map");
    map.set_file(path);
    out.add_layers()->set_map(map.name());
    return std::nullopt;
  }
  ASSIGN_OR_RETURN(MessageFile file, MessageFile::Parse(path, std::move(text), out));
  ForEachPath(out, [&](std::string& asset) { asset = ResolveName(path, asset); });
  return file;
}

}  // namespace frameproof
