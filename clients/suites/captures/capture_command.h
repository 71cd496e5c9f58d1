#pragma once

#include <map>
#include <string>

#include "clients/games/descriptor.h"
#include "clients/suites/captures/write_watch.h"
#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// A case's `command`, once it has written the capture. Errors name the field at fault. While this
// lasts, no other process runs a command of the same suite.
class CaptureCommand {
 public:
  // Checks `command` and `timeout_seconds`, in any case.
  static absl::Status Validate(const pb::Case& test);

  // Fails unless the command succeeds, and writes every file of the capture.
  static absl::StatusOr<CaptureCommand> Run(const std::string& suite, const pb::Case& test);

  // Fails if something else has written to the capture since.
  absl::Status CheckUndisturbed() const;

 private:
  Descriptor lock_;
  std::map<std::string, FileVersion> written_;
};

}  // namespace frameproof
