#pragma once

#include "clients/cli/flags/command.h"

namespace frameproof {

void AddRenderCommand(Command program);

}  // namespace frameproof
