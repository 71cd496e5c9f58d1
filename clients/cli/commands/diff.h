#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddDiffCommand(Command program);

}  // namespace frameproof
