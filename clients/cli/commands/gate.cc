#include "clients/cli/commands/gate.h"

#include "clients/cli/flags/common_flags.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/remote_history.h"
#include "clients/suites/reports/wording.h"
#include "renderer/base/words.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

constexpr int kChangesPrinted = 20;

struct GateFlags : CommonFlags {
  int32_t run = 0;
};

// Returns how many there are.
int PrintBaseChanges(const pb::Report& report, pb::Review::Decision decision, const char* label) {
  int count = 0;
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& change : test.base_changes()) {
      if (change.review().decision() == decision && ++count <= kChangesPrinted)
        Print(label, ": ", change.golden(), " (", BaseChangeName(change), ")");
    }
  }
  if (count > kChangesPrinted) Print(label, ": ", Grouped(count - kChangesPrinted), " more");
  return count;
}

void PrintWhatIsLeft(const pb::Run& run, const pb::Report& report) {
  const int rejected = PrintBaseChanges(report, pb::Review::REJECTED, "rejected");
  const int undecided = PrintBaseChanges(report, pb::Review::DECISION_UNSPECIFIED, "to review");
  if (run.passed() && report.merge_base().empty())
    Print("Nothing shows that its goldens were reviewed: run `check` with --base REF");
  if (run.passed() && (run.filtered() || run.shard_count() > 0))
    Print("Only a whole run opens the gate: give no --filter, and publish the `merge` of shards");
  if (!run.passed() && run.accepted() > 0 && run.undecided() + run.rejected() == 0)
    Print("Its changes are accepted: run `approve --run ", run.id(), "`, commit, and check again");
  if (!run.url().empty()) Print("Review it at ", run.url());
  Print(pb::Run::Gate_Name(run.gate()), ". Run ", run.id(),
        run.passed() ? " passed" : " failed (" + SummaryOf(run.totals()) + ")", PartOf(run),
        rejected > 0 ? "; " + Counted(rejected, "base change") + " rejected" : "",
        undecided > 0 ? "; " + Counted(undecided, "base change") + " to review" : "");
}

Outcome RunGate(const GateFlags& flags) {
  ASSIGN_OR_RETURN(const RemoteHistory history, RemoteHistory::Open(flags.server));
  ASSIGN_OR_RETURN(const pb::GetRunResponse stored, history.GetRun(flags.run));
  const pb::Run& run = stored.run();
  if (run.gate() == pb::Run::GATE_UNSPECIFIED)
    return Invalid("this daemon is too old to keep a gate; upgrade it");
  if (flags.json) {
    PrintRaw(ToJson(run));
  } else if (run.gate() != pb::Run::OPEN) {
    PrintWhatIsLeft(run, stored.report());
  } else {
    Print("OPEN. Run ", run.id(), " passed; ", Counted(run.base_changes(), "base change"),
          " accepted");
  }
  return run.gate() == pb::Run::OPEN ? Exit::kHolds : Exit::kDiffers;
}

}  // namespace

void AddGateCommand(Command program) {
  auto [command, flags] =
      program.Add("gate", "Say whether a stored run passed, with its changed goldens accepted",
                  "frameproof gate --server 127.0.0.1:7455 --run 12", RunGate);
  AddCommonFlags(command, flags);
  command.Option("--run", flags.run, "N", "The stored run")
      .Required()
      .Needs("--server")
      .Range(1, INT32_MAX);
}

}  // namespace frameproof
