#include "clients/suites/captures/write_watch.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <thread>

namespace frameproof {
namespace {

using std::chrono::nanoseconds;
using std::chrono::seconds;

// The kernel's clock for files moves at least this often.
constexpr std::chrono::milliseconds kClockStep{20};
// Of a disk that keeps only whole seconds, such as FAT.
constexpr seconds kCoarseStep{2};

bool IsCoarse(nanoseconds time) { return time % seconds(1) == nanoseconds(0); }

nanoseconds FileClock() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return seconds(now.tv_sec) + nanoseconds(now.tv_nsec);
}

}  // namespace

std::optional<FileVersion> FileVersion::Of(const std::string& path) {
  struct statx info{};
  if (statx(AT_FDCWD, path.c_str(), 0, STATX_BASIC_STATS | STATX_BTIME, &info) != 0)
    return std::nullopt;
  const auto time = [](statx_timestamp at) { return seconds(at.tv_sec) + nanoseconds(at.tv_nsec); };
  return FileVersion{{uint64_t{info.stx_dev_major} << 32 | info.stx_dev_minor, info.stx_ino},
                     info.stx_size,
                     time(info.stx_mtime),
                     (info.stx_mask & STATX_BTIME) != 0 ? time(info.stx_btime) : nanoseconds(0)};
}

WriteWatch::WriteWatch(const std::vector<std::string>& expected) {
  nanoseconds wait = kClockStep;
  for (const std::string& path : expected) {
    const std::optional<FileVersion> version = FileVersion::Of(path);
    if (!version) continue;
    known_paths_.insert(path);
    known_versions_.insert(*version);
    if (IsCoarse(version->modified) && abs(FileClock() - version->modified) < kCoarseStep)
      wait = kCoarseStep + kClockStep;
  }
  std::this_thread::sleep_for(wait);
  start_ = FileClock();
}

bool WriteWatch::WasWritten(const std::string& path, const FileVersion& version) const {
  if (known_versions_.contains(version)) return false;
  if (known_paths_.contains(path)) return true;
  // A time in the future was set by hand, and says nothing.
  const nanoseconds latest = FileClock() + kCoarseStep;
  return std::ranges::any_of(std::array{version.modified, version.created}, [&](nanoseconds time) {
    return time <= latest && time + (IsCoarse(time) ? kCoarseStep : seconds(0)) >= start_;
  });
}

}  // namespace frameproof
