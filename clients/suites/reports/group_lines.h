#pragma once

#include <string>
#include <vector>

#include "frameproof/v1/suite.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

struct GroupLine {
  const pb::ChangeGroup* group;
  // CASE/FRAME of its first frame.
  std::string example;
};

// A report's groups, in order. Of more than `most`, it gives the oddest and the few largest.
std::vector<GroupLine> GroupLines(const pb::Report& report, size_t most);

}  // namespace frameproof
