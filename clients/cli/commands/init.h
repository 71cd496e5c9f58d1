#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddInitCommand(Command program);

}  // namespace frameproof
