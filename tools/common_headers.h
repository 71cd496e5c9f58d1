// lint.sh parses these once, since doing so for each file was half of its time.

// libstdc++ 12's stable_sort calls a function that it marks as deprecated itself.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include <algorithm>
#pragma clang diagnostic pop

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "frameproof/v1/history.pb.h"
