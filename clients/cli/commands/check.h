#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddCheckCommand(Command program);

}  // namespace frameproof
