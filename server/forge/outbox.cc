#include "server/forge/outbox.h"

#include <iostream>

#include "server/forge/messenger.h"

namespace frameproof {
namespace {

using Clock = ForgeConnection::Clock;
using std::chrono::seconds;

constexpr seconds kFirstWait(1);
constexpr seconds kLongestWait(300);

// Each run has its own, so that one which always fails holds up no other.
struct Retry {
  Clock::time_point due;
  seconds wait = kFirstWait;
};

// Gives whether the run is done with, delivered or not.
bool Settle(History& history, Messenger& messenger, const History::Notice& notice) {
  absl::Status status = messenger.Tell(notice.run);
  bool settled = !absl::IsUnavailable(status);
  if (settled) {
    if (absl::Status marked = history.MarkTold(notice.run, notice.version); !marked.ok()) {
      status = std::move(marked);
      settled = false;
    }
  }
  if (!status.ok()) {
    std::cerr << absl::StrCat(
        "frameproofd: forge: run ", notice.run,
        settled ? " is not told: " : " will be tried again: ", status.message(), "\n");
  }
  return settled;
}

}  // namespace

void Outbox::Wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void Outbox::Deliver(History& history, const std::stop_token& stop) {
  ForgeConnection connection(access_, stop);
  Messenger messenger(history, access_.address, connection);
  const auto sleep_until = [&](Clock::time_point time, bool or_woken) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, stop, time, [&] { return or_woken && woken_; });
    woken_ = false;
  };
  std::map<int32_t, Retry> retries;
  while (!stop.stop_requested()) {
    sleep_until(connection.ready_at(), false);
    const absl::StatusOr<std::vector<History::Notice>> notices = history.PendingNotices();
    if (!notices.ok())
      std::cerr << absl::StrCat("frameproofd: forge: ", notices.status().message(), "\n");
    if (!notices.ok() || notices->empty()) {
      retries.clear();
      sleep_until(Clock::now() + kLongestWait, true);
      continue;
    }
    // A run that has not been tried comes first.
    const History::Notice notice = std::ranges::min(
        *notices, {}, [&](const History::Notice& each) { return retries[each.run].due; });
    Retry& retry = retries[notice.run];
    if (Clock::now() < retry.due) {
      sleep_until(retry.due, true);
    } else if (Settle(history, messenger, notice)) {
      retries.erase(notice.run);
    } else {
      retry = {Clock::now() + retry.wait, std::min(2 * retry.wait, kLongestWait)};
      // However many runs wait, a forge in trouble gets one a second.
      sleep_until(Clock::now() + kFirstWait, false);
    }
  }
}

}  // namespace frameproof
