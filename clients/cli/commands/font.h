#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddFontCommand(Command program);

}  // namespace frameproof
