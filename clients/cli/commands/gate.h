#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddGateCommand(Command program);

}  // namespace frameproof
