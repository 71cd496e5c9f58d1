#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddMergeCommand(Command program);

}  // namespace frameproof
