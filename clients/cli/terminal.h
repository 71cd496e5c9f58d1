#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace frameproof {

// Each writes one line. Control characters in it are spelled out, so users' text stays text.
void PrintLine(absl::string_view line);
void PrintProblem(absl::string_view line);

template <typename... Parts>
void Print(const Parts&... parts) {
  PrintLine(absl::StrCat(parts...));
}

// To standard output, as it is.
void PrintRaw(absl::string_view text);

// A bar on standard error, if that is a terminal and the work takes a while. Safe for any number
// of threads.
class ProgressBar {
 public:
  explicit ProgressBar(int64_t total_frames);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  // Erases it.
  ~ProgressBar();

  void Add(int64_t frames);

 private:
  using Clock = std::chrono::steady_clock;

  const int64_t total_;
  const bool enabled_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Clock::time_point last_drawn_ = start_;
  int64_t done_ = 0;
};

bool StdoutIsTerminal();

}  // namespace frameproof
