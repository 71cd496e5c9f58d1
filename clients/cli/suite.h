#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clients/cli/golden_paths.h"
#include "frameproof/v1/requests.pb.h"
#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"
#include "server/messages/message_file.h"

namespace frameproof {

// A suite file.
struct Suite {
  // Refuses cases whose folders would collide.
  static absl::StatusOr<Suite> Read(const std::string& path);

  pb::Suite message;
  MessageFile file;
  std::string sha256;
};

// One case, ready to run.
struct CasePlan {
  // Errors give the file and line.
  static absl::StatusOr<CasePlan> Make(const Suite& suite, int index);

  // Gives an error from the engine its file and line.
  absl::Status Locate(const absl::Status& error) const;

  const Suite* suite;
  int index;
  // Without its goldens.
  pb::Job job;
  // The scene or the manifest, unless it is inline.
  std::optional<MessageFile> source;
  std::optional<MessageFile> script;
  int64_t frame_count = 0;
  // Empty if it has no goldens.
  std::vector<std::string> frame_names;
};

// Whether a filter selects a case, or that frame of it. No filters select everything.
bool Selects(const std::vector<std::string>& filters, const std::string& name);

// A frame's filter is CASE/FRAME, so a case is needed if a filter matches it up to any slash.
bool MayHoldSelected(const std::vector<std::string>& filters, const std::string& name);

}  // namespace frameproof
