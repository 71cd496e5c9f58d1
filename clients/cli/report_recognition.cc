#include "clients/cli/report_recognition.h"

#include "absl/strings/match.h"
#include "clients/cli/report.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/png/png_reader.h"
#include "server/checks/compare/digest.h"

namespace frameproof {

ReportRecognition::ReportRecognition(pb::Report report)
    : changes_(ChangesHash(report)), totals_(SummaryOf(report.totals())) {
  for (pb::CaseReport& test : *report.mutable_cases()) {
    for (const pb::FrameReport& frame : test.frames()) {
      digests_[frame.actual_image()] = frame.comparison().after_digest();
      digests_[frame.golden_image()] = frame.comparison().before_digest();
    }
    ForEachImage(test, [&](const std::string& image) { digests_.try_emplace(image); });
  }
}

bool ReportRecognition::IsPicture(const std::string& image, const std::string& bytes) const {
  if (!Names(image)) return false;
  const std::string& digest = digests_.at(image);
  Image pixels;
  return digest.empty() ||
         (ReadPng(bytes, Fidelity::kExact, pixels).ok() && Digest(pixels) == digest);
}

bool ReportRecognition::IsPage(const std::string& bytes) const {
  return absl::StrContains(bytes, absl::StrCat(R"(id="report" data-changes=")", changes_));
}

bool ReportRecognition::IsSummary(const std::string& bytes) const {
  return bytes.starts_with("## Frameproof ") &&
         std::ranges::all_of(TextLines(bytes), [&](absl::string_view line) {
           return line.empty() || line == totals_ || absl::StartsWith(line, "##") ||
                  absl::StartsWith(line, "|") || absl::EndsWith(line, " more.");
         });
}

bool ReportRecognition::IsJunit(const std::string& bytes) {
  return absl::StrContains(bytes, R"(<testsuites name="frameproof")");
}

}  // namespace frameproof
