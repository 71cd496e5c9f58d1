#include "clients/cli/commands.h"
#include "clients/cli/files.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/terminal.h"

namespace frameproof {
namespace {

constexpr char kScene[] =
#include "clients/cli/starter_scene.inc"
    ;
constexpr char kSuite[] =
#include "clients/cli/starter_suite.inc"
    ;

}  // namespace

Outcome RunInit(const std::string& folder) {
  const fs::path scene = (fs::path(folder) / "scene.txtpb").lexically_normal();
  const fs::path suite = scene.parent_path() / "suite.txtpb";
  for (const fs::path& path : {scene, suite, scene.parent_path() / "approved"}) {
    if (Exists(path))
      return Invalid(path.native(), ": this is already here, so nothing was written");
  }
  RETURN_IF_ERROR(WriteOutput(scene, kScene));
  if (absl::Status status = WriteOutput(suite, kSuite); !status.ok()) {
    // Left alone, it would stop the next try.
    LocalDisk().Remove(scene).IgnoreError();
    return status;
  }
  Print("wrote ", scene.native());
  Print("wrote ", suite.native());
  ApproveFlags first_goldens;
  first_goldens.suites = {suite};
  ASSIGN_OR_RETURN(const Exit exit, RunApprove(first_goldens));
  Print("Now run: frameproof check ", ShellWord(folder));
  return exit;
}

}  // namespace frameproof
