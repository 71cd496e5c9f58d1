#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddConvertCommand(Command program);

}  // namespace frameproof
