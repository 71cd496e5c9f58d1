#include "clients/suites/reports/changes_hash.h"

#include "renderer/base/sha256.h"

namespace frameproof {

std::string ChangesHash(const pb::Report& report) {
  std::string changes = report.variant();
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& frame : test.frames()) {
      if (!IsReviewable(frame)) continue;
      absl::StrAppend(&changes, frame.golden(), "\n", frame.comparison().before_digest(), " ",
                      frame.comparison().after_digest(), "\n");
    }
  }
  return Sha256(changes).substr(0, 16);
}

}  // namespace frameproof
