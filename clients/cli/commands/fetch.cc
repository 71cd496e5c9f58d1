#include "clients/cli/commands/fetch.h"

#include "clients/cli/flags/common_flags.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/remote_history.h"
#include "clients/files/local_files.h"
#include "renderer/base/sha256.h"
#include "renderer/formats/frame_file.h"
#include "server/checks/compare/digest.h"

namespace frameproof {
namespace {

struct FetchFlags : CommonFlags {
  std::string frame;
  int32_t run = 0;
  std::string suite;
  bool golden = false;
  std::string output;
};

Outcome RunFetch(const FetchFlags& flags) {
  const bool raw = HasExtension(flags.output, ".bin");
  if (!raw && !HasExtension(flags.output, ".png"))
    return Invalid("-o: end the name in .png, or in .bin for a raw Playdate frame");
  pb::GetFrameRequest request;
  if (flags.run != 0) {
    request.set_run(flags.run);
    request.set_name(flags.frame);
    request.set_suite(flags.suite);
    request.set_golden(flags.golden);
  } else if (IsSha256(flags.frame)) {
    request.set_digest(flags.frame);
  } else {
    return Invalid(flags.frame, ": this is no digest; for CASE/FRAME, give --run ID too");
  }
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  ASSIGN_OR_RETURN(pb::GetFrameResponse frame, history.GetFrame(request));
  Image image;
  RETURN_IF_ERROR(ReadPng(frame.data(), Fidelity::kExact, image));
  if (Digest(image) != (flags.run != 0 ? frame.digest() : flags.frame))
    return absl::DataLossError("the daemon sent another picture than the one asked for");
  ASSIGN_OR_RETURN(const std::string file, raw ? WritePlaydateFrame(image) : frame.data());
  RETURN_IF_ERROR(WriteOutput(flags.output, file));
  frame.clear_data();
  flags.json ? PrintRaw(ToJson(frame)) : Print(frame.digest(), "  ", flags.output);
  return Exit::kHolds;
}

}  // namespace

void AddFetchCommand(Command program) {
  auto [command, flags] = program.Add(
      "fetch", "Get a stored frame, or its golden",
      "frameproof fetch --server 127.0.0.1:7455 --run 12 pan/tick0_x40_y0 -o frame.png", RunFetch);
  AddCommonFlags(command, flags);
  command.Option("frame", flags.frame, "DIGEST|CASE/FRAME", "A name needs --run").Required().Utf8();
  command.Option("--run", flags.run, "N", "The stored run").Range(1, INT32_MAX);
  command.Option("--suite", flags.suite, "FILE", "If two suites have that case")
      .Needs("--run")
      .Utf8();
  command.Switch("--golden", flags.golden, "Get the golden that it was held to").Needs("--run");
  command.Option("-o,--output", flags.output, "FILE", ".png, or .bin for a raw Playdate frame")
      .Required();
}

}  // namespace frameproof
