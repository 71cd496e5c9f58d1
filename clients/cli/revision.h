#pragma once

#include <string>

// What is being tested, as the CI system or else git says. Each is "" if neither knows.
namespace frameproof {

std::string CurrentBranch();
std::string CurrentCommit();

}  // namespace frameproof
