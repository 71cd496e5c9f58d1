#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddFetchCommand(Command program);

}  // namespace frameproof
