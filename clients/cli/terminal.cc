#include "clients/cli/terminal.h"

#include <unistd.h>

#include <algorithm>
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

ProgressBar::ProgressBar(int64_t total_frames)
    : total_(total_frames), enabled_(total_frames > 0 && isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (last_drawn_ != start_) std::fputs("\r\x1B[K", stderr);
}

void ProgressBar::Add(int64_t frames) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  done_ = std::min(total_, done_ + frames);
  const Clock::time_point now = Clock::now();
  if (now - last_drawn_ < std::chrono::milliseconds(100) || done_ == 0) return;
  last_drawn_ = now;
  constexpr int kWidth = 24;
  const std::chrono::duration<double> left =
      (now - start_) * (static_cast<double>(total_) / static_cast<double>(done_) - 1);
  absl::FPrintF(stderr, "\r[%-*s] %s of %s frames, %.0f s left\x1B[K", kWidth,
                std::string(kWidth * done_ / total_, '#'), Grouped(done_), Grouped(total_),
                left.count());
}

}  // namespace frameproof
