#pragma once

#include <cstdint>

namespace frameproof {

// What the supervisor sends on its lifeline when the program ends, or can't begin.
struct Ending {
  enum Kind : int32_t { kEnded, kNoFolder, kNoProgram };

  Kind kind;
  // A wait status for kEnded, and otherwise an errno.
  int32_t value;
};

struct Launch {
  char* const* arguments;
  char* const* environment;
  const char* directory;
  int lifeline;
  // For the program's standard output and error.
  int output;
};

// The whole life of a process that has just been forked. It runs the program until the lifeline
// closes, and then ends it and all its descendants.
[[noreturn]] void Supervise(const Launch& launch);

}  // namespace frameproof
