#pragma once

#include "clients/cli/output/exit.h"
#include "clients/suites/approval.h"

namespace frameproof {

Exit ExitFor(const ApprovalResult& result);

void PrintApproval(const ApprovalResult& result, const ApprovalOptions& options);

}  // namespace frameproof
