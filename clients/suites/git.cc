#include "clients/suites/git.h"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

// CI systems check out a bare commit, so git there knows no branch.
std::string Ask(std::initializer_list<const char*> variables, const char* git_command) {
  for (const char* variable : variables) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return Printable(value);
  }
  std::array<char, 256> line{};
  // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant.
  if (FILE* git = popen(git_command, "r")) {
    if (std::fgets(line.data(), line.size(), git) == nullptr) line[0] = '\0';
    pclose(git);
  }
  return Printable(absl::StripAsciiWhitespace(line.data()));
}

}  // namespace

std::string CurrentBranch() {
  return Ask({"GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME", "BUILDKITE_BRANCH",
              "CIRCLE_BRANCH", "BRANCH_NAME"},
             "git symbolic-ref --quiet --short HEAD 2>/dev/null");
}

std::string CurrentCommit() {
  return Ask({"GITHUB_SHA", "CI_COMMIT_SHA", "CIRCLE_SHA1"},
             "git rev-parse --quiet --verify HEAD 2>/dev/null");
}

fs::path TopOfCheckout() {
  for (fs::path folder = RealPath("."); folder.has_relative_path(); folder = folder.parent_path()) {
    if (Exists(folder / ".git")) return folder;
  }
  return ".";
}

}  // namespace frameproof
