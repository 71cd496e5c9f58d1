#include "server/messages/absent_files.h"

#include "renderer/base/limits.h"
#include "renderer/scene/assets.h"

namespace frameproof {

AbsentFiles AbsentFiles::Of(const pb::Scene& scene, const std::set<std::string>& given,
                            const FileReader& read) {
  constexpr int kMostFailures = 100;
  AbsentFiles absent;
  int failures = 0;
  int64_t pixels = 0;
  // Each asset is loaded alone, since loading ends at the first fault.
  const auto load = [&](const auto& assets, auto add) {
    for (const auto& asset : assets) {
      if (failures == kMostFailures || pixels > limits::kScenePixels) return;
      if (asset.file().empty()) continue;
      pb::Scene alone;
      *alone.mutable_palette() = scene.palette();
      if (scene.has_world()) alone.mutable_world();
      *(alone.*add)() = asset;
      std::string wanted;
      const absl::StatusOr<Assets> loaded = Assets::Load(alone, [&](const std::string& name) {
        if (given.contains(name)) {
          wanted.clear();
        } else {
          absent.tried.insert(name);
          if (wanted.empty()) wanted = name;
        }
        return read(name);
      });
      if (loaded.ok()) {
        pixels += loaded->pixels;
        continue;
      }
      ++failures;
      if (!wanted.empty()) absent.missing.insert(wanted);
    }
  };
  load(scene.sheets(), &pb::Scene::add_sheets);
  load(scene.fonts(), &pb::Scene::add_fonts);
  load(scene.maps(), &pb::Scene::add_maps);
  return absent;
}

}  // namespace frameproof
