#include "clients/suites/reports/earlier_report.h"

#include "clients/suites/reports/formats.h"
#include "renderer/formats/png/png_reader.h"
#include "server/checks/compare/difference.h"
#include "server/checks/compare/digest.h"

namespace frameproof {

EarlierReport::EarlierReport(pb::Report report) : report_(std::move(report)) {
  for (pb::CaseReport& test : *report_.mutable_cases()) {
    for (const auto* frames : {&test.frames(), &test.base_changes()}) {
      for (const pb::FrameReport& frame : *frames) {
        digests_[frame.actual_image()] = frame.comparison().after_digest();
        digests_[frame.golden_image()] = frame.comparison().before_digest();
      }
    }
    ForEachImage(test, [&](const std::string& image) { digests_.try_emplace(image); });
  }
}

bool EarlierReport::Wrote(const std::string& name, const std::string& bytes) const {
  for (const ReportFormat& format : ReportFormats()) {
    if (name == format.file) return format.recognizes(report_, bytes);
  }
  if (!Names(name)) return false;
  const std::string& digest = digests_.at(name);
  Image pixels;
  if (!ReadPng(bytes, Fidelity::kExact, pixels).ok()) return false;
  if (name.ends_with(".diff.png")) return IsHighlight(pixels);
  return digest.empty() || Digest(pixels) == digest;
}

}  // namespace frameproof
