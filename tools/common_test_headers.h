// What lint.sh parses once for all the tests.

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tools/common_headers.h"
