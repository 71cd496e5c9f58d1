#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddRunsCommand(Command program);

}  // namespace frameproof
