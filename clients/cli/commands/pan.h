#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddPanCommand(Command program);

}  // namespace frameproof
