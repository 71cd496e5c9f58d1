#include "clients/cli/output/terminal.h"

#include <unistd.h>

#include <cstdio>

#include "absl/strings/str_format.h"
#include "renderer/base/words.h"

namespace frameproof {

void PrintRaw(absl::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void PrintLine(absl::string_view line) { PrintRaw(Printable(line) + "\n"); }

void PrintProblem(absl::string_view line) {
  std::fflush(stdout);
  absl::FPrintF(stderr, "frameproof: %s\n", Printable(line));
}

bool StdoutIsTerminal() { return isatty(STDOUT_FILENO) != 0; }

}  // namespace frameproof
