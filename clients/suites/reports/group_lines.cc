#include "clients/suites/reports/group_lines.h"

#include <map>

#include "server/reports/report.h"

namespace frameproof {

std::vector<GroupLine> GroupLines(const pb::Report& report, size_t most) {
  std::map<std::string, std::string> examples;
  for (const pb::CaseReport& test : report.cases()) {
    for (const auto* frames : {&test.frames(), &test.base_changes()}) {
      for (const pb::FrameReport& frame : *frames) {
        if (!examples.contains(frame.group()))
          examples[frame.group()] = test.name().empty() ? frame.name() : FullName(test, frame);
      }
    }
  }
  std::vector<GroupLine> lines;
  for (const pb::ChangeGroup& group : report.groups())
    lines.push_back({&group, examples[group.id()]});
  const size_t largest = most / 4;
  if (lines.size() > most) lines.erase(lines.begin() + (most - largest), lines.end() - largest);
  return lines;
}

}  // namespace frameproof
