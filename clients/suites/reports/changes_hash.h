#pragma once

#include <string>
#include "server/reports/report.h"

namespace frameproof {

// A short hash of the frames that a report asks to have approved, and of the goldens that they
// would replace. report.html shows it, so that approving can tell if the report was replaced since.
std::string ChangesHash(const pb::Report& report);

}  // namespace frameproof
