#include "clients/games/process.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cstring>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "clients/games/supervisor.h"
#include "renderer/base/status.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

constexpr size_t kOutputKept = 2000;
constexpr size_t kLinesOfOutput = 10;
constexpr double kLongestTimeoutSeconds = 86'400;

std::vector<char*> Pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

void AddEnvironment(std::vector<std::string>& variables) {
  const std::vector<std::string> own = variables;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const auto replaces = [&](const std::string& variable) {
      return absl::StartsWith(*inherited, variable.substr(0, variable.find('=') + 1));
    };
    if (std::ranges::none_of(own, replaces)) variables.emplace_back(*inherited);
  }
}

std::string InWords(const Ending& ending) {
  switch (ending.kind) {
    case Ending::kNoFolder:
      return absl::StrCat("can't start, since its directory can't be entered: ",
                          std::strerror(ending.value));
    case Ending::kNoProgram:
      return absl::StrCat("can't start: ", std::strerror(ending.value));
    case Ending::kEnded:
      break;
  }
  if (WIFEXITED(ending.value))
    return absl::StrCat("exited with status ", WEXITSTATUS(ending.value));
  return absl::StrCat("crashed with signal ", WTERMSIG(ending.value), " (",
                      strsignal(WTERMSIG(ending.value)), ")");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Process>> Process::Start(std::vector<std::string> command,
                                                        const std::string& directory,
                                                        std::vector<std::string> variables) {
  AddEnvironment(variables);
  const std::vector<char*> arguments = Pointers(command);
  const std::vector<char*> environment = Pointers(variables);
  std::unique_ptr<Process> process(new Process);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return absl::ErrnoToStatus(errno, "can't start a program");
  process->lifeline_ = Descriptor(ends[0]);
  const Descriptor lifeline(ends[1]);
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return absl::ErrnoToStatus(errno, "can't start a program");
  process->output_ = Descriptor(ends[0]);
  const Descriptor output(ends[1]);
  fcntl(process->output_.get(), F_SETFL, O_NONBLOCK);

  process->supervisor_ = fork();
  if (process->supervisor_ < 0) return absl::ErrnoToStatus(errno, "can't start a program");
  if (process->supervisor_ == 0) {
    Supervise(
        {arguments.data(), environment.data(), directory.c_str(), lifeline.get(), output.get()});
  }
  return process;
}

absl::Status Process::CheckTimeout(double seconds) {
  if (seconds > 0 && seconds <= kLongestTimeoutSeconds) return absl::OkStatus();
  return Invalid(seconds, " is not above 0 and at most ", kLongestTimeoutSeconds);
}

std::string Process::OutputInWords() const {
  const std::vector<absl::string_view> lines =
      absl::StrSplit(last_output_, absl::ByAnyChar("\r\n"), absl::SkipWhitespace());
  const auto last = std::span(lines).last(std::min(lines.size(), kLinesOfOutput));
  return last.empty() ? "" : ". Its output ends: " + Printable(absl::StrJoin(last, " | "));
}

Process::~Process() {
  if (supervisor_ < 0) return;
  // Another thread's fork may hold a copy for a moment, which a plain close would wait for.
  shutdown(lifeline_.get(), SHUT_WR);
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Process::Update() {
  Ending ending{};
  const ssize_t heard =
      ending_.empty() ? recv(lifeline_.get(), &ending, sizeof(ending), MSG_DONTWAIT) : -1;
  if (heard >= 0) ending_ = heard == sizeof(ending) ? InWords(ending) : "was killed";
  succeeded_ |= heard == sizeof(ending) && ending.kind == Ending::kEnded && ending.value == 0;
  // A pipe holds no more than this, and a program that prints without end mustn't keep us here.
  std::array<char, 64 << 10> text;
  const ssize_t count = read(output_.get(), text.data(), text.size());
  if (count == 0) output_ = Descriptor();
  if (count <= 0) return;
  last_output_.append(text.data(), count);
  if (last_output_.size() > kOutputKept) last_output_.erase(0, last_output_.size() - kOutputKept);
}

}  // namespace frameproof
