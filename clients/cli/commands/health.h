#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddHealthCommand(Command program);

}  // namespace frameproof
