// The parent has threads, so nothing here may allocate or take a lock.

#include "clients/games/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>

namespace frameproof {
namespace {

constexpr int kLifeline = 3;
constexpr int kWatchMilliseconds = 20;
// How long descendants get to end: by themselves, after SIGTERM, and after SIGKILL.
constexpr int kGraceMilliseconds = 1000;

void Report(Ending ending) { send(kLifeline, &ending, sizeof(ending), MSG_NOSIGNAL); }

[[noreturn]] void BecomeProgram(const Launch& launch) {
  setpgid(0, 0);
  for (const int number : {SIGPIPE, SIGINT, SIGTERM, SIGHUP}) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const bool entered = chdir(launch.directory) == 0;
  if (entered) execvpe(launch.arguments[0], launch.arguments, launch.environment);
  Report({entered ? Ending::kNoProgram : Ending::kNoFolder, errno});
  _exit(127);
}

// Collects the children that have ended. Returns whether any is left.
bool Reap(pid_t program) {
  int status = 0;
  pid_t child = 0;
  while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
    if (child == program) Report({Ending::kEnded, status});
  }
  return child == 0;
}

// Orphans become this process's children, even those that left the program's group.
void SignalChildren(int number) {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  const ssize_t size = read(file, list.data(), list.size());
  close(file);
  pid_t child = 0;
  for (const char* at = list.data(); at < list.data() + size; ++at) {
    at = std::from_chars(at, list.data() + size, child).ptr;
    if (*at == ' ' && at < list.data() + size) kill(child, number);
  }
}

}  // namespace

void Supervise(const Launch& launch) {
  // Out of the reach of Ctrl-C, and deaf to whoever stops every process of our name, so that it
  // lives to clean up.
  setsid();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) signal(number, SIG_IGN);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const int lifeline = fcntl(launch.lifeline, F_DUPFD, kLifeline + 1);
  dup2(launch.output, STDOUT_FILENO);
  dup2(launch.output, STDERR_FILENO);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup3(lifeline, kLifeline, O_CLOEXEC);
  closefrom(kLifeline + 1);

  const pid_t program = fork();
  if (program == 0) BecomeProgram(launch);
  if (program < 0) {
    Report({Ending::kNoProgram, errno});
    _exit(1);
  }
  for (pollfd closed{kLifeline, POLLIN}; poll(&closed, 1, kWatchMilliseconds) <= 0;) Reap(program);
  for (const int number : {0, SIGTERM, SIGKILL}) {
    for (int waited = 0; waited < kGraceMilliseconds && Reap(program); ++waited) {
      // Only the program is waited for at first: what it leaves behind won't end by itself.
      if (number == 0 && kill(program, 0) != 0) break;
      if (waited == 0 || number == SIGKILL) {
        kill(-program, number);
        SignalChildren(number);
      }
      poll(nullptr, 0, 1);
    }
  }
  _exit(0);
}

}  // namespace frameproof
