#include "clients/cli/output/progress_bar.h"

#include <unistd.h>
#include <algorithm>
#include <cstdio>
#include "absl/strings/str_format.h"
#include "renderer/base/words.h"

namespace frameproof {

ProgressBar::ProgressBar() : enabled_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (last_drawn_ != start_) std::fputs("\r\x1B[K", stderr);
}

void ProgressBar::Show(int64_t done, int64_t total) {
  if (!enabled_) return;
  done = std::min(total, done);
  const Clock::time_point now = Clock::now();
  if (now - last_drawn_ < std::chrono::milliseconds(100) || done == 0) return;
  last_drawn_ = now;
  constexpr int kWidth = 24;
  const std::chrono::duration<double> left =
      (now - start_) * (static_cast<double>(total) / static_cast<double>(done) - 1);
  absl::FPrintF(stderr, "\r[%-*s] %s of %s frames, %.0f s left\x1B[K", kWidth,
                std::string(kWidth * done / total, '#'), Grouped(done), Grouped(total),
                left.count());
}

}  // namespace frameproof
