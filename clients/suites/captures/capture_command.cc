#include "clients/suites/captures/capture_command.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include "clients/cpp/job_paths.h"
#include "clients/games/process.h"
#include "clients/suites/captures/capture_files.h"
#include "renderer/base/field_path.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

constexpr double kDefaultTimeoutSeconds = 600;
constexpr int kPollMilliseconds = 50;

// Those that can be found. Planning the case reports what is wrong with the capture.
std::vector<std::string> FilesOf(const std::string& suite, const pb::Case& test) {
  std::vector<std::string> files;
  pb::Capture capture = test.inline_capture();
  if (test.has_capture()) {
    const absl::StatusOr<std::optional<MessageFile>> read =
        ReadCapture(suite, test.capture(), capture);
    if (!read.ok()) return files;
    if (const std::optional<MessageFile>& manifest = *read) files.push_back(manifest->path());
  }
  ForEachPath(capture, [&](const std::string& file) {
    files.push_back(test.has_capture() ? file : Beside(suite, file));
  });
  return files;
}

// Whatever the program started has ended too, when this returns.
absl::Status RunToEnd(const pb::Case& test, const std::string& directory) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Process> process,
                   Process::Start({test.command().begin(), test.command().end()}, directory, {}));
  const std::chrono::duration<double> timeout(test.has_timeout_seconds() ? test.timeout_seconds()
                                                                         : kDefaultTimeoutSeconds);
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (process->ending().empty() && std::chrono::steady_clock::now() < deadline) {
    std::array<pollfd, 2> watched = {
        {{process->output_descriptor(), POLLIN}, {process->ending_descriptor(), POLLIN}}};
    poll(watched.data(), watched.size(), kPollMilliseconds);
    process->Update();
  }
  if (process->succeeded()) return absl::OkStatus();
  return Invalid(Quoted(test.command(0)), " ",
                 process->ending().empty() ? absl::StrCat("didn't end within ", timeout.count(),
                                                          " seconds; see `timeout_seconds`")
                                           : process->ending(),
                 process->OutputInWords());
}

}  // namespace

absl::Status CaptureCommand::Validate(const pb::Case& test) {
  if (test.command().empty()) {
    return test.has_timeout_seconds()
               ? InvalidField("timeout_seconds", "it is for `command`, and the case has none")
               : absl::OkStatus();
  }
  if (!test.has_capture() && !test.has_inline_capture())
    return InvalidField("command", "give the `capture` that it writes");
  return test.has_timeout_seconds()
             ? AtField("timeout_seconds", Process::CheckTimeout(test.timeout_seconds()))
             : absl::OkStatus();
}

absl::StatusOr<CaptureCommand> CaptureCommand::Run(const std::string& suite, const pb::Case& test) {
  RETURN_IF_ERROR(Validate(test));
  CaptureCommand command;
  // Shards may run side by side in one checkout. On a disk without locks, CheckUndisturbed tells.
  command.lock_ = Descriptor(open(suite.c_str(), O_RDONLY | O_CLOEXEC));
  flock(command.lock_.get(), LOCK_EX);

  const WriteWatch watch(FilesOf(suite, test));
  RETURN_IF_ERROR(AtField("command", RunToEnd(test, Beside(suite, "."))));
  std::set<std::string> stale;
  for (const std::string& path : FilesOf(suite, test)) {
    const std::optional<FileVersion> version = FileVersion::Of(path);
    if (version && watch.WasWritten(path, *version)) {
      command.written_.emplace(path, *version);
    } else {
      stale.insert(path);
    }
  }
  if (stale.empty()) return command;
  return InvalidField(
      "command", "it didn't write ", *stale.begin(),
      stale.size() > 1 ? ", nor " + Counted(std::ssize(stale) - 1, "other file") : "",
      "; if that is left from an earlier run, delete it");
}

absl::Status CaptureCommand::CheckUndisturbed() const {
  for (const auto& [path, version] : written_) {
    if (FileVersion::Of(path) != version)
      return InvalidField("command", "something else changed ", path, " while it was checked");
  }
  return absl::OkStatus();
}

}  // namespace frameproof
