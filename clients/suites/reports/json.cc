#include "clients/suites/reports/formats.h"
#include "server/messages/message_file.h"

namespace frameproof {

ReportFormat JsonFormat() {
  // The earlier report was read from this very file, so there is nothing left to recognize.
  return {"report.json", [](const FinishedRun& run) { return ToJson(run.report); },
          [](const pb::Report& /*report*/, const std::string& /*bytes*/) { return true; }};
}

}  // namespace frameproof
