#pragma once

#include <atomic>
#include <chrono>
#include <span>

#include "server/api/method.h"
#include "server/api/metrics.h"
#include "server/api/slots.h"

namespace frameproof {

// The daemon's methods, and what every call of them goes through: access, admission, metrics and
// the log. Any number of threads may call it.
class Api {
 public:
  struct Options {
    int threads = AvailableCores();
    int64_t memory_bytes = int64_t{2} << 30;
    int max_calls = 256;
    std::chrono::seconds stall{20};
    bool log = false;
  };

  // It borrows `history`, which may be null.
  Api(const Options& options, Gatekeeper gatekeeper, History* history);

  const Options& options() const { return options_; }
  const Gatekeeper& gatekeeper() const { return gatekeeper_; }
  // By its path, such as "/frameproof.v1.FrameproofService/Render". Null if there is none.
  const Method* FindMethod(absl::string_view path) const;
  std::span<const Method> methods() const { return methods_; }
  // What a transport may hold of requests that are still arriving.
  int64_t network_bytes() const { return options_.memory_bytes / 8; }
  Slots& slots() { return slots_; }

  // From now on, the transports take no new calls.
  void BeginDrain() { draining_ = true; }
  const std::atomic<bool>& draining() const { return draining_; }
  // What health checks are told.
  bool IsServing() const { return !draining_ && !slots_.AreBlocked(); }
  // Gives freed memory back to the system. Call it ten times a second, from one thread.
  void Tidy();

  // Runs one call on this thread, to its end. An error's message, and its field if it carries one,
  // are printable and short enough for any client.
  absl::Status Serve(const Method& method, Call& call);
  // Counts and logs a request that a transport answered itself.
  void Record(const Call& call, const std::string& what, const absl::Status& status,
              std::chrono::duration<double> took = {}, const std::string& caller = "");

  // The error for a request that was refused memory. It invites another attempt if `may_fit`.
  absl::Status MemoryError(bool may_fit);

  std::string MetricsText();

 private:
  absl::Status Admit(const Method& method, Call& call, const Caller& caller);

  const Options options_;
  const Gatekeeper gatekeeper_;
  Engine engine_;
  ContentStore content_;
  std::vector<Method> methods_;
  Metrics metrics_;
  Slots slots_;
  std::atomic<bool> draining_ = false;
  // How many calls had begun at the last Tidy, and how many Tidys in a row have found none.
  int64_t calls_seen_ = 0;
  int64_t idle_rounds_ = 0;
};

}  // namespace frameproof
