#pragma once

#include <memory>

#include "absl/status/status.h"
#include "google/protobuf/message.h"

// A file may give a Point's x and y as decimals, though the schema has whole numbers and fractions.
// Such a file is parsed as a twin of its message, in which they are doubles.
namespace frameproof {

// An empty twin of `message`.
std::unique_ptr<google::protobuf::Message> NewDecimalTwin(const google::protobuf::Message& message);

// Replaces `out` with what its twin holds. It refuses a decimal in a Point that is no camera.
absl::Status CopyFromDecimalTwin(const google::protobuf::Message& twin,
                                 google::protobuf::Message& out);

}  // namespace frameproof
