#pragma once

#include <functional>
#include <optional>
#include <string>
#include "clients/cpp/server_options.h"

namespace frameproof {

struct RunOptions {
  // Without an address, cases run in this process.
  ServerOptions server;
  // How many cases run at once. 0 chooses by the cores.
  int jobs = 0;
  // Told how many frames are done, by one thread at a time. The total is an estimate. May be null.
  std::function<void(int64_t done, int64_t total)> on_progress;
  // Says whether to run a case, by its name. Null runs them all.
  std::function<bool(const std::string& name)> wanted;
  // From 1. Both are 0 for a whole run.
  int shard = 0;
  int shard_count = 0;
  std::optional<int64_t> only_frame;
  // Whether to judge the claims of cases that have no goldens.
  bool sweeps = true;
  // Whether every claim goes on past its first counterexample.
  bool keep_going = false;
  // Whether a game draws every frame of a case with goldens twice, so that no flaky one is
  // approved.
  bool repeats_every_frame = false;
  // Frames are held to this variant's goldens, or else to the shared ones.
  std::string variant;
  // Records the digests of frames that pass too, which publishing needs.
  bool digests = false;
};

}  // namespace frameproof
