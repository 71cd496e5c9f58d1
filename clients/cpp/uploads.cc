#include "clients/cpp/uploads.h"

#include <set>

#include "clients/cpp/job_paths.h"
#include "clients/files/local_files.h"
#include "renderer/base/sha256.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "server/engine/tasks/parallel_for.h"

namespace frameproof {

namespace {

void Hash(pb::File& file) {
  if (file.name().empty()) return;
  if (const absl::StatusOr<Bytes> bytes = ReadOrFindAsset(file.name()); bytes.ok()) {
    file.set_sha256(Sha256(**bytes));
  } else {
    file.set_error(Printable(bytes.status().message()));
  }
}

absl::StatusOr<std::map<std::string, pb::File>> FilesOf(const pb::Scene& scene) {
  std::set<std::string> names;
  RETURN_IF_ERROR(In("scene", ListAssets(scene, names)));
  std::map<std::string, pb::File> files;
  for (const std::string& name : names) {
    files[name].set_name(name);
    Hash(files[name]);
  }
  return files;
}

}  // namespace

void Uploads::Identify(const std::vector<pb::File*>& files) {
  constexpr size_t kFilesForEachTask = 32;
  ParallelFor(files.size() / kFilesForEachTask + 1, [&](size_t task) {
    for (size_t i = task * kFilesForEachTask;
         i < std::min(files.size(), (task + 1) * kFilesForEachTask); ++i) {
      if (files[i]->sha256().empty()) Hash(*files[i]);
    }
  });
  for (pb::File* file : files) {
    if (!file->sha256().empty()) Add(file->sha256(), file->name());
    if (!IsUtf8(file->name())) file->set_name(Printable(file->name()));
  }
}

absl::Status Uploads::Prepare(pb::Job& job, SceneFiles& scenes) {
  std::map<std::string, pb::File> named;
  if (job.has_scene()) {
    ASSIGN_OR_RETURN(named, scenes.Get(Sha256(job.scene().SerializeAsString()),
                                       [&] { return FilesOf(job.scene()); }));
  }
  const auto add = [&](std::string& name) { named[name].set_name(name); };
  if (job.has_capture()) ForEachPath(*job.mutable_capture(), add);
  for (pb::Claim& claim : *job.mutable_claims()) ForEachPath(claim, add);
  std::vector<pb::File*> files;
  files.reserve(named.size() + job.goldens_size());
  for (auto& [name, file] : named) files.push_back(&(*job.add_files() = std::move(file)));
  for (pb::File& golden : *job.mutable_goldens()) files.push_back(&golden);
  Identify(files);
  return absl::OkStatus();
}

absl::Status Uploads::Prepare(pb::DiffJob& job) {
  std::vector<pb::File*> files;
  for (pb::DiffJob::Pair& pair : *job.mutable_pairs())
    files.insert(files.end(), {pair.mutable_before(), pair.mutable_after()});
  Identify(files);
  return absl::OkStatus();
}

absl::StatusOr<Bytes> Uploads::Read(const std::string& hash) const {
  const auto found = path_of_hash_.find(hash);
  if (found == path_of_hash_.end())
    return absl::InternalError("the daemon asked for a file that the job doesn't name");
  return ReadOrFindAsset(found->second);
}

}  // namespace frameproof
