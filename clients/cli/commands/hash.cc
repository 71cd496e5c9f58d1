#include "clients/cli/commands/hash.h"

#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "server/checks/compare/digest.h"

namespace frameproof {
namespace {

Outcome RunHash(const std::vector<std::string>& files) {
  Exit exit = Exit::kHolds;
  Image image;
  for (const std::string& path : files) {
    if (const absl::Status status = ReadFrameAt(path, image); status.ok()) {
      Print(Digest(image), "  ", path);
    } else {
      PrintProblem(status.message());
      exit = Exit::kError;
    }
  }
  return exit;
}

}  // namespace

void AddHashCommand(Command program) {
  auto [command, flags] = program.Add("hash", "Print the digests of frames' pixels",
                                      "frameproof hash frame.png frame.bin", RunHash);
  command.Option("files", flags, "FILE", "Pictures or raw Playdate frames").Required();
}

}  // namespace frameproof
