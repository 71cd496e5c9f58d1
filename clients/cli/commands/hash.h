#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddHashCommand(Command program);

}  // namespace frameproof
