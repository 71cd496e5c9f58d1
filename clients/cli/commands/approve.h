#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddApproveCommand(Command program);

}  // namespace frameproof
