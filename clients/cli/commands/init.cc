#include "clients/cli/commands/init.h"

#include <map>
#include <set>

#include "clients/cli/output/print_approval.h"
#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "clients/suites/reports/shell_word.h"

namespace frameproof {
namespace {

struct InitFlags {
  std::string folder = ".";
  // Empty for a scene.
  std::string engine;
};

struct StarterFile {
  absl::string_view engine;
  const char* path;
  const char* text;
};

constexpr StarterFile kStarterFiles[] = {
#include "clients/cli/starters.inc"
};

std::vector<std::string> Engines() {
  std::set<std::string> engines;
  for (const StarterFile& file : kStarterFiles) engines.emplace(file.engine);
  engines.erase("");
  return {engines.begin(), engines.end()};
}

// Writes all of them, or none.
absl::Status WriteStarter(const InitFlags& flags) {
  std::map<fs::path, const char*> files;
  for (const StarterFile& file : kStarterFiles) {
    if (file.engine == flags.engine)
      files[(fs::path(flags.folder) / file.path).lexically_normal()] = file.text;
  }
  std::vector<fs::path> taken = {(fs::path(flags.folder) / "approved").lexically_normal()};
  for (const auto& [path, text] : files) taken.push_back(path);
  if (const auto found =
          std::ranges::find_if(taken, [](const fs::path& path) { return Exists(path); });
      found != taken.end())
    return Invalid(found->native(), ": this is already here, so nothing was written");
  for (auto file = files.begin(); file != files.end(); ++file) {
    absl::Status status = WriteOutput(file->first, file->second);
    if (status.ok()) continue;
    // What is left behind would make the next `init` refuse the folder.
    for (auto written = files.begin(); written != file; ++written)
      LocalDisk().Remove(written->first).IgnoreError();
    return status;
  }
  for (const auto& [path, text] : files) Print("wrote ", path.native());
  return absl::OkStatus();
}

Outcome RunInit(const InitFlags& flags) {
  RETURN_IF_ERROR(WriteStarter(flags));
  const fs::path suite = (fs::path(flags.folder) / "suite.txtpb").lexically_normal();
  if (!flags.engine.empty()) {
    Print("Add the adapter to your game, as docs/engines/", flags.engine,
          ".md in the manual shows.");
    Print("Then check the suite's `command`, and run: frameproof approve ",
          ShellWord(suite.native()));
    return Exit::kHolds;
  }
  ASSIGN_OR_RETURN(const ApprovalResult first_goldens, RunAndApprove({suite}, {}, {}));
  PrintApproval(first_goldens, {});
  Print("Now run: frameproof check ", ShellWord(flags.folder));
  return ExitFor(first_goldens);
}

}  // namespace

void AddInitCommand(Command program) {
  auto [command, flags] = program.Add("init", "Write a small working suite",
                                      "frameproof init --engine love my-game", RunInit);
  command.Option("folder", flags.folder, "DIR", "By default, this one");
  command
      .Option("--engine", flags.engine, "",
              "Write this engine's adapter into a game, in place of a scene")
      .OneOf(Engines());
}

}  // namespace frameproof
