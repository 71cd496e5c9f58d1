#include "server/engine/jobs/job_inputs.h"

#include "absl/container/flat_hash_map.h"
#include "renderer/base/sha256.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

const pb::Scene& SceneOf(const pb::Job& job) {
  static const pb::Scene& kValley = *[] {
    auto* scene = new pb::Scene;
    scene->mutable_world();
    return scene;
  }();
  return job.has_scene() ? job.scene() : kValley;
}

// Equal keys mean equal scenes. The reverse needn't hold, since a miss costs only time.
std::string SceneKey(const pb::Job& job) {
  const std::string scene = SceneOf(job).SerializeAsString();
  std::string key = absl::StrCat(scene.size(), ":", scene);
  for (const pb::File& file : job.files()) {
    const std::string& hash = file.data().empty() ? file.sha256() : Sha256(file.data());
    absl::StrAppend(&key, file.name().size(), ":", file.name(), hash.size(), ":", hash);
  }
  return key;
}

}  // namespace

absl::StatusOr<NamedFiles> NamedFiles::Index(const List& listed) {
  NamedFiles named;
  for (const pb::File& file : listed) {
    if (!named.by_name_.emplace(file.name(), &file).second) {
      return InvalidField(Item("files", std::ssize(named.by_name_)) + ".name", Quoted(file.name()),
                          " is given twice");
    }
  }
  return named;
}

absl::StatusOr<FileReader> NamedFiles::Open(std::span<const std::string> names,
                                            const FileSource& files) const {
  absl::flat_hash_map<absl::string_view, const pb::File*> chosen;
  std::vector<const pb::File*> needed;
  for (const std::string& name : names) {
    const auto found = by_name_.find(name);
    if (found != by_name_.end() && chosen.insert(*found).second) needed.push_back(found->second);
  }
  ASSIGN_OR_RETURN(OpenFiles open, AtField("files", files(needed)));
  return [chosen = std::move(chosen), open = std::move(open)](const std::string& name) {
    if (const auto found = chosen.find(name); found != chosen.end()) return open(*found->second);
    pb::File unlisted;
    unlisted.set_name(name);
    return open(unlisted);
  };
}

absl::StatusOr<FileReader> OpenByName(const NamedFiles::List& listed, const FileSource& files) {
  ASSIGN_OR_RETURN(const NamedFiles named, NamedFiles::Index(listed));
  std::vector<std::string> names;
  for (const pb::File& file : listed) names.push_back(file.name());
  return named.Open(names, files);
}

SceneLookup::SceneLookup(const pb::Job& job, LruCache<SharedScene>& cache)
    : message_(SceneOf(job)), cache_(cache), key_(SceneKey(job)), found_(cache.Find(key_)) {}

absl::StatusOr<std::shared_ptr<SharedScene>> SceneLookup::Get(const FileReader& read) {
  if (found_) return found_;
  const int64_t before = MemoryAccount::CurrentBalance();
  ASSIGN_OR_RETURN(std::unique_ptr<const Scene> scene, In("scene", Scene::Compile(message_, read)));
  found_ = std::make_shared<SharedScene>(std::move(scene));
  // The scene's own estimate leaves out such things as maps' cells.
  cache_.Insert(key_, found_, std::max(found_->bytes(), MemoryAccount::CurrentBalance() - before));
  return found_;
}

absl::StatusOr<pb::ReadSceneResponse> Engine::CompileScene(const pb::Job& job,
                                                           const FileSource& files) {
  ASSIGN_OR_RETURN(const FileReader read, OpenByName(job.files(), files));
  ASSIGN_OR_RETURN(const std::shared_ptr<SharedScene> shared, SceneLookup(job, scenes_).Get(read));
  const Scene& scene = shared->scene();
  pb::ReadSceneResponse response;
  *response.mutable_scene() = SceneOf(job);
  Write(scene.size(), response.mutable_canvas());
  for (const Layer& layer : scene.layers()) {
    pb::ReadSceneResponse::LayerSummary& summary = *response.add_layers();
    summary.set_name(layer.name);
    summary.set_fixed(layer.parallax.x == 0 && layer.parallax.y == 0);
  }
  for (const std::string& warning : scene.assets().warnings) response.add_warnings(warning);
  return response;
}

}  // namespace frameproof
