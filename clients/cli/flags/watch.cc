#include "clients/cli/flags/watch.h"

#include <map>
#include <thread>

#include "clients/cli/output/terminal.h"
#include "clients/cpp/job_paths.h"
#include "clients/files/local_files.h"

namespace frameproof {
namespace {

// Polling sees every way of saving, on every file system. A missing file gets the
// earliest time, so that its return is a change.
using Times = std::map<std::string, fs::file_time_type>;

Times TimesOf(const std::set<std::string>& paths) {
  Times times;
  std::error_code missing;
  for (const std::string& path : paths) times[path] = fs::last_write_time(path, missing);
  return times;
}

}  // namespace

Outcome RunWatching(const SceneFlags& flags, const std::string& other_file,
                    const std::function<Outcome()>& run) {
  if (!flags.watch) return run();
  if (flags.scene.empty() && other_file.empty())
    return Invalid("--watch: there is no file to watch");
  while (true) {
    // Inputs are known by inode, and an output may reuse that of a file which an editor replaced.
    FilesRead().Clear();
    std::set<std::string> paths = {flags.scene, other_file};
    pb::Scene scene;
    // Running reports whatever is wrong with them.
    if (ReadSceneFile(flags.scene, scene).ok()) ListAssets(scene, paths).IgnoreError();
    const Times before = TimesOf(paths);
    if (const Outcome outcome = run(); !outcome.ok()) PrintProblem(outcome.status().message());
    PrintProblem("watching for changes; press Ctrl+C to stop");
    while (TimesOf(paths) == before) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

}  // namespace frameproof
