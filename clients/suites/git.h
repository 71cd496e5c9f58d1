#pragma once

#include <string>
#include "clients/files/local_files.h"

namespace frameproof {

// What is being tested, as the CI system or else git says. Each is "" if neither knows.
std::string CurrentBranch();
std::string CurrentCommit();

// The top of the checkout that holds the working directory; or that directory, outside a checkout.
fs::path TopOfCheckout();

}  // namespace frameproof
