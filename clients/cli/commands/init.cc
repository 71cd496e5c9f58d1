#include "clients/cli/commands/init.h"

#include "clients/cli/output/print_approval.h"
#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "clients/suites/reports/shell_word.h"

namespace frameproof {
namespace {

constexpr char kScene[] =
#include "clients/cli/starter_scene.inc"
    ;
constexpr char kSuite[] =
#include "clients/cli/starter_suite.inc"
    ;

Outcome RunInit(const std::string& folder) {
  const fs::path scene = (fs::path(folder) / "scene.txtpb").lexically_normal();
  const fs::path suite = scene.parent_path() / "suite.txtpb";
  for (const fs::path& path : {scene, suite, scene.parent_path() / "approved"}) {
    if (Exists(path))
      return Invalid(path.native(), ": this is already here, so nothing was written");
  }
  RETURN_IF_ERROR(WriteOutput(scene, kScene));
  if (absl::Status status = WriteOutput(suite, kSuite); !status.ok()) {
    // A scene left behind would make the next `init` refuse the folder.
    LocalDisk().Remove(scene).IgnoreError();
    return status;
  }
  Print("wrote ", scene.native());
  Print("wrote ", suite.native());
  ASSIGN_OR_RETURN(const ApprovalResult first_goldens, RunAndApprove({suite}, {}, {}));
  PrintApproval(first_goldens, {});
  Print("Now run: frameproof check ", ShellWord(folder));
  return ExitFor(first_goldens);
}

}  // namespace

void AddInitCommand(Command program) {
  auto [command, flags] =
      program.Add("init", "Write a small working suite", "frameproof init tests/frames", RunInit);
  command.Option("folder", flags = ".", "DIR", "By default, this one");
}

}  // namespace frameproof
