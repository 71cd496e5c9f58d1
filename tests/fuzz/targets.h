#pragma once

#include <functional>
#include <map>
#include <string>

#include "server/engine/tasks/task_group.h"

namespace frameproof::fuzz {

// It must return, whatever the input. An error is as good as a result.
using Target = std::function<void(const std::string& input)>;

std::map<std::string, Target> ParserTargets();

// The input is a byte that picks a method, and then its request.
void ServeRequest(const std::string& input);
// Changes one field of such an input.
std::string MutateRequest(const std::string& input, unsigned seed);

// Says yes after a moment. Work that is merely long then ends, and work that can't be stopped is
// found as a timeout.
Cancelled Impatience();

// A picture of 16 by 16, with clear, black and white pixels.
const std::string& SmallPng();

}  // namespace frameproof::fuzz
