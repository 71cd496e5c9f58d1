#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "server/forge/connection.h"
#include "server/history/history.h"

namespace frameproof {

// Works through the runs that the forge has not been told of. The history keeps that list, so
// stopping at any moment loses nothing.
class Outbox {
 public:
  explicit Outbox(ForgeAccess access) : access_(std::move(access)) {}

  // Says that a run has changed. Any thread may call this, and it never waits for the forge.
  void Wake();
  // Returns as soon as it is stopped. It logs what it can't deliver.
  void Deliver(History& history, const std::stop_token& stop);

 private:
  const ForgeAccess access_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool woken_ = false;
};

}  // namespace frameproof
