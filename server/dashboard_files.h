#pragma once

#include <span>

#include "server/http/site.h"

namespace frameproof {

std::span<const StaticFile> DashboardFiles();

}  // namespace frameproof
