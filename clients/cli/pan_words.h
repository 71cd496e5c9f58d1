#pragma once

#include <string>
#include <vector>

#include "clients/cli/commands.h"
#include "server/engine/sequence/sequence.h"

// What `frameproof pan` prints.
namespace frameproof {

// After a header, if it is the first.
void PrintRow(const pb::Frame& frame, bool incremental);

// The same command, between the counterexample's two cameras alone.
std::string Reproduction(const PanFlags& flags, const pb::Counterexample& example,
                         const std::vector<std::string>& variables);

// NAME=VALUE for each variable that a frame has.
std::vector<std::string> VariablesAt(const Sequence& sequence, int64_t index);

}  // namespace frameproof
