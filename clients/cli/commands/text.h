#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddTextCommand(Command program);

}  // namespace frameproof
