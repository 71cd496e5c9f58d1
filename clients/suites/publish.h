#pragma once

#include <string>
#include "clients/cpp/remote_history.h"
#include "clients/files/local_files.h"

namespace frameproof {

// What a run tested. For a part that is empty, the CI system or git is asked.
struct Revision {
  std::string branch;
  std::string commit;
};

// Stores a concluded report, whose images are in the folder `pictures`. Gives the report its run's
// number and link.
absl::Status Publish(const RemoteHistory& history, const Revision& revision,
                     const fs::path& pictures, pb::Report& report);

}  // namespace frameproof
