#pragma once

#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "server/engine/frames/rendered_frames.h"
#include "server/engine/jobs/engine.h"

namespace frameproof {

// A request's `files` by name, which it borrows.
class NamedFiles {
 public:
  using List = google::protobuf::RepeatedPtrField<pb::File>;

  static absl::StatusOr<NamedFiles> Index(const List& listed);

  // Gets just these ready to be read, which may mean waiting for a client.
  absl::StatusOr<FileReader> Open(std::span<const std::string> names,
                                  const FileSource& files) const;

 private:
  absl::flat_hash_map<absl::string_view, const pb::File*> by_name_;
};

// Gets all of a request's `files` ready, to be read by name. It borrows them, and may wait for a
// client.
absl::StatusOr<FileReader> OpenByName(const google::protobuf::RepeatedPtrField<pb::File>& listed,
                                      const FileSource& files);

// A job's scene, which the cache may hold already. It borrows its arguments.
class SceneLookup {
 public:
  SceneLookup(const pb::Job& job, LruCache<SharedScene>& cache);

  bool needs_files() const { return !found_; }
  absl::StatusOr<std::shared_ptr<SharedScene>> Get(const FileReader& read);

 private:
  const pb::Scene& message_;
  LruCache<SharedScene>& cache_;
  std::string key_;
  std::shared_ptr<SharedScene> found_;
};

}  // namespace frameproof
