#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/games/descriptor.h"

namespace frameproof {

// A program that runs under a small supervising process. The supervisor ends it, and all that it
// started, when this object is destroyed or this process ends in any way, even by SIGKILL.
class Process {
 public:
  // `variables` are NAME=VALUE, and are added to this process's environment.
  static absl::StatusOr<std::unique_ptr<Process>> Start(std::vector<std::string> command,
                                                        const std::string& directory,
                                                        std::vector<std::string> variables);
  // Gives the program a moment to end by itself, and returns once all is gone.
  ~Process();

  // Poll these for input, and then call Update. Each is -1 once it has no more to tell.
  int output_descriptor() const { return output_.get(); }
  int ending_descriptor() const { return ending_.empty() ? lifeline_.get() : -1; }
  void Update();

  // How the program ended, as in "exited with status 1". Empty while it runs.
  const std::string& ending() const { return ending_; }
  // The end of what it printed, on either stream.
  const std::string& last_output() const { return last_output_; }

 private:
  Process() = default;

  pid_t supervisor_ = -1;
  // The supervisor reports the program's end on this, and takes its closing as the order to stop.
  Descriptor lifeline_;
  Descriptor output_;
  std::string ending_;
  std::string last_output_;
};

}  // namespace frameproof
