#include "server/messages/scene_file.h"

#include "absl/strings/match.h"
#include "renderer/formats/maps/tiled/tiled_map.h"

namespace frameproof {

void VisitPaths(std::initializer_list<std::string*> paths, const PathVisitor& visit) {
  for (std::string* path : paths) {
    if (!path->empty()) visit(*path);
  }
}

void ForEachPath(pb::Scene& scene, const PathVisitor& visit) {
  for (pb::Sheet& sheet : *scene.mutable_sheets())
    VisitPaths({sheet.mutable_file(), sheet.mutable_image()}, visit);
  for (pb::Font& font : *scene.mutable_fonts())
    VisitPaths({font.mutable_file(), font.mutable_image()}, visit);
  for (pb::Map& map : *scene.mutable_maps()) VisitPaths({map.mutable_file()}, visit);
}

absl::StatusOr<std::optional<MessageFile>> ReadScene(const std::string& path,
                                                     const FileReader& read, pb::Scene& out,
                                                     int64_t limit) {
  ASSIGN_OR_RETURN(Bytes text, read(path));
  const auto named = [&](absl::string_view end) { return absl::EndsWithIgnoreCase(path, end); };
  if (named(".tmx") || named(".tmj") || (!named(".txtpb") && IsTiledMap(*text))) {
    pb::Map& map = *out.add_maps();
    map.set_name("map");
    map.set_file(path);
    out.add_layers()->set_map(map.name());
    return std::nullopt;
  }
  RETURN_IF_ERROR(CheckRange(path + ", in bytes", std::ssize(*text), 0, limit));
  ASSIGN_OR_RETURN(MessageFile file, MessageFile::Parse(path, std::move(text), out));
  ForEachPath(out, [&](std::string& asset) { asset = ResolveName(path, asset); });
  return file;
}

}  // namespace frameproof
