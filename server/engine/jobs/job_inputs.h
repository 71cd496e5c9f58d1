#pragma once

#include <memory>
#include <string>

#include "server/engine/frames/rendered_frames.h"
#include "server/engine/jobs/engine.h"

namespace frameproof {

// Gets a request's `files` ready, to be read by name. It borrows them, and may wait for a client.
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
