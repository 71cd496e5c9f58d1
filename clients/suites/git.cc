#include "clients/suites/git.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "clients/games/descriptor.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

absl::StatusOr<pid_t> Spawn(std::vector<std::string> command, const std::array<int, 3>& streams) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  pid_t process = -1;
  const int error =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return SystemError("can't start git", error);
  return process;
}

std::string ComplaintIn(const Descriptor& file) {
  std::string text(1000, '\0');
  text.resize(std::max<ssize_t>(pread(file.get(), text.data(), text.size(), 0), 0));
  return Printable(
      absl::StrReplaceAll(absl::StripAsciiWhitespace(text), {{"\n", " "}, {"\t", ""}}));
}

}  // namespace

std::optional<fs::path> CheckoutOf(const fs::path& path) {
  for (fs::path folder = RealPath(path); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (std::error_code absent; fs::exists(folder / ".git", absent)) return folder;
  }
  return std::nullopt;
}

fs::path TopOfCheckout() { return CheckoutOf(".").value_or("."); }

absl::Status RunGit(const fs::path& folder, std::vector<std::string> arguments,
                    absl::string_view input,
                    const std::function<absl::Status(FILE* output)>& read) {
  // Files rather than pipes, so that git and this process never wait for each other at once.
  const Descriptor in(memfd_create("input", MFD_CLOEXEC));
  const Descriptor errors(memfd_create("errors", MFD_CLOEXEC));
  std::array<int, 2> ends{};
  if (errors.get() < 0 || pwrite(in.get(), input.data(), input.size(), 0) != std::ssize(input) ||
      pipe2(ends.data(), O_CLOEXEC) != 0) {
    return SystemError("can't start git");
  }
  std::unique_ptr<FILE, int (*)(FILE*)> output(fdopen(ends[0], "r"), std::fclose);
  const std::string name = "git " + arguments[0];
  arguments.insert(arguments.begin(), {"git", "-C", folder});
  ASSIGN_OR_RETURN(const pid_t git, Spawn(std::move(arguments),
                                          {in.get(), Descriptor(ends[1]).get(), errors.get()}));
  absl::Status status = read(output.get());
  output.reset();
  int ending = 0;
  while (waitpid(git, &ending, 0) < 0 && errno == EINTR) {
  }
  // Git is cut off when `read` gives up.
  if (ending == 0 || (!status.ok() && !WIFEXITED(ending))) return status;
  return Invalid(name, " failed: ", ComplaintIn(errors));
}

absl::StatusOr<std::string> AskGit(const fs::path& folder, std::vector<std::string> arguments) {
  std::string text;
  RETURN_IF_ERROR(RunGit(folder, std::move(arguments), "", [&](FILE* output) {
    while (const std::optional<std::string> line = ReadUntil(output, '\n'))
      absl::StrAppend(&text, text.empty() ? "" : "\n", *line);
    return absl::OkStatus();
  }));
  return text;
}

std::optional<std::string> ReadUntil(FILE* output, char end) {
  std::string text;
  for (int c = 0; (c = getc_unlocked(output)) != EOF; text += static_cast<char>(c)) {
    if (c == end) return text;
  }
  return std::nullopt;
}

}  // namespace frameproof
