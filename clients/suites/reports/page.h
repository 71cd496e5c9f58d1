#pragma once

#include "absl/strings/string_view.h"

namespace frameproof {

// The offline report, without its data.
absl::string_view ReportPage();

}  // namespace frameproof
