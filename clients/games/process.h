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
  // Whether a wait for a program may be this long.
  static absl::Status CheckTimeout(double seconds);

  // Gives the program a moment to end by itself, and returns once all is gone.
  ~Process();

  // Poll these for input, and then call Update. Each is -1 once it has no more to tell.
  int output_descriptor() const { return output_.get(); }
  int ending_descriptor() const { return ending_.empty() ? lifeline_.get() : -1; }
  void Update();

  // How the program ended, as in "exited with status 1". Empty while it runs.
  const std::string& ending() const { return ending_; }
  bool succeeded() const { return succeeded_; }
  // A sentence to add to an error, with the last lines that it printed on either stream; or "".
  std::string OutputInWords() const;

 private:
  Process() = default;

  pid_t supervisor_ = -1;
  // The supervisor reports the program's end on this, and takes its closing as the order to stop.
  Descriptor lifeline_;
  Descriptor output_;
  std::string ending_;
  bool succeeded_ = false;
  std::string last_output_;
};

}  // namespace frameproof
