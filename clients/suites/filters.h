#pragma once

#include <string>
#include <vector>

// A filter is a name or a glob.
namespace frameproof {

// Whether any filter matches `name`, which is CASE or CASE/FRAME. No filters select everything.
bool Selects(const std::vector<std::string>& filters, const std::string& name);

// Whether the filters select the case `name`, or might select one of its frames.
bool MayHoldSelected(const std::vector<std::string>& filters, const std::string& name);

}  // namespace frameproof
