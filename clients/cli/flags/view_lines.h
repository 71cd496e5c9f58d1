#pragma once

#include <istream>
#include <string>

#include "absl/status/statusor.h"
#include "frameproof/v1/view.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Reads the views of standard input, a line each: X,Y [TICK] [NAME=VALUE]... A value may be in
// double quotes. Blank lines, and those that start with "#", are skipped.
class ViewLines {
 public:
  ViewLines(std::istream& input, int32_t first_tick, int32_t ticks_per_frame)
      : input_(input), next_tick_(first_tick), ticks_per_frame_(ticks_per_frame) {}

  // Replaces `out` with a script of the next views, which starts at the last one given before, if
  // any. Unless `to_the_end`, it waits only for the first, so that a script can watch each result.
  // Returns how many are new: 0 at the end.
  absl::StatusOr<int64_t> Read(bool to_the_end, pb::CameraScript& out);

 private:
  absl::Status Parse(const std::string& line);

  std::istream& input_;
  // With every variable so far.
  pb::CameraScript::Step last_;
  int64_t next_tick_;
  int32_t ticks_per_frame_;
  int64_t line_number_ = 0;
};

}  // namespace frameproof
