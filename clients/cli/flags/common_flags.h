#pragma once

#include <string>
#include <vector>
#include "clients/cli/flags/command.h"
#include "clients/cpp/server_options.h"
#include "clients/suites/revision.h"

namespace frameproof {

// Of every command that can use a daemon.
struct CommonFlags {
  ServerOptions server;
  bool json = false;
};

void AddCommonFlags(Command command, CommonFlags& flags);

struct PublishFlags {
  bool publish = false;
  // The daemon that keeps the history, if it isn't `server`.
  std::string history;
  Revision revision;
  // The ref that `check` compares the goldens with.
  std::string base;
};

void AddPublishFlags(Command command, PublishFlags& flags);

struct SuiteFlags : CommonFlags {
  std::vector<std::string> suites;
  std::vector<std::string> filters;
  int jobs = 0;
  // A list, so that an empty name can be told from none.
  std::vector<std::string> variants;
};

void AddSuiteFlags(Command command, SuiteFlags& flags, const char* filter_help);
// "" if none is given.
absl::StatusOr<std::string> VariantOf(const SuiteFlags& flags);

}  // namespace frameproof
