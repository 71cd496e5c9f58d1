// frameproof: the command line. Each command, with its flags, is a file of commands/.

#include <algorithm>
#include <cstdio>
#include "clients/cli/commands/approve.h"
#include "clients/cli/commands/check.h"
#include "clients/cli/commands/convert.h"
#include "clients/cli/commands/diff.h"
#include "clients/cli/commands/fetch.h"
#include "clients/cli/commands/font.h"
#include "clients/cli/commands/gate.h"
#include "clients/cli/commands/hash.h"
#include "clients/cli/commands/health.h"
#include "clients/cli/commands/init.h"
#include "clients/cli/commands/merge.h"
#include "clients/cli/commands/pan.h"
#include "clients/cli/commands/render.h"
#include "clients/cli/commands/runs.h"
#include "clients/cli/commands/text.h"
#include "clients/cli/output/terminal.h"

namespace frameproof {
namespace {

struct Entry {
  absl::string_view name;
  void (*add)(Command program);
};

// In the order of the help.
constexpr Entry kCommands[] = {
    {"render", AddRenderCommand},   {"pan", AddPanCommand},     {"check", AddCheckCommand},
    {"approve", AddApproveCommand}, {"diff", AddDiffCommand},   {"text", AddTextCommand},
    {"font", AddFontCommand},       {"hash", AddHashCommand},   {"convert", AddConvertCommand},
    {"merge", AddMergeCommand},     {"init", AddInitCommand},   {"runs", AddRunsCommand},
    {"gate", AddGateCommand},       {"fetch", AddFetchCommand}, {"health", AddHealthCommand},
};

Outcome Run(int argc, char** argv) {
  // Declaring every command takes a tenth of a short run, so one that is named is declared alone.
  const Entry* named =
      std::ranges::find(kCommands, absl::string_view(argc > 1 ? argv[1] : ""), &Entry::name);
  return Command::RunProgram(
      argc, argv, "Renders pixel-exact 2D frames, and checks them against goldens and claims.",
      "Exit codes: 0 all holds; 1 a difference or a failed claim; 2 an error.\n"
      "Example:\n  frameproof init demo && frameproof check demo",
      [&](Command program) {
        for (const Entry& entry : kCommands) {
          if (named == std::end(kCommands) || named == &entry) entry.add(program);
        }
      });
}

}  // namespace
}  // namespace frameproof

int main(int argc, char** argv) try {
  using frameproof::Exit;
  const frameproof::Outcome outcome = frameproof::Run(argc, argv);
  if (!outcome.ok()) frameproof::PrintProblem(outcome.status().message());
  const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!printed) frameproof::PrintProblem("can't write to standard output");
  return static_cast<int>(printed ? outcome.value_or(Exit::kError) : Exit::kError);
} catch (const std::exception& error) {
  frameproof::PrintProblem(error.what());
  return static_cast<int>(frameproof::Exit::kError);
}
