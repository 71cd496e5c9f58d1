#include "clients/cpp/uploads.h"

#include <set>

#include "clients/cpp/job_paths.h"
#include "clients/files/local_files.h"
#include "renderer/base/sha256.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"

namespace frameproof {

void Uploads::Identify(pb::File& file) {
  if (file.name().empty()) return;
  if (const absl::StatusOr<Bytes> bytes = ReadOrFindAsset(file.name()); bytes.ok()) {
    file.set_sha256(Sha256(**bytes));
    Add(file.sha256(), file.name());
  } else {
    file.set_error(Printable(bytes.status().message()));
  }
  if (!IsUtf8(file.name())) file.set_name(Printable(file.name()));
}

absl::Status Uploads::Prepare(pb::Job& job) {
  std::set<std::string> names;
  const auto add = [&](std::string& name) { names.insert(name); };
  if (job.has_scene()) RETURN_IF_ERROR(In("scene", ListAssets(job.scene(), names)));
  if (job.has_capture()) ForEachPath(*job.mutable_capture(), add);
  for (pb::Claim& claim : *job.mutable_claims()) ForEachPath(claim, add);
  for (const std::string& name : names) {
    pb::File& file = *job.add_files();
    file.set_name(name);
    Identify(file);
  }
  for (pb::File& golden : *job.mutable_goldens()) Identify(golden);
  return absl::OkStatus();
}

absl::Status Uploads::Prepare(pb::DiffJob& job) {
  for (pb::DiffJob::Pair& pair : *job.mutable_pairs()) {
    Identify(*pair.mutable_before());
    Identify(*pair.mutable_after());
  }
  return absl::OkStatus();
}

absl::StatusOr<Bytes> Uploads::Read(const std::string& hash) const {
  const auto found = path_of_hash_.find(hash);
  if (found == path_of_hash_.end())
    return absl::InternalError("the daemon asked for a file that the job doesn't name");
  return ReadOrFindAsset(found->second);
}

}  // namespace frameproof
