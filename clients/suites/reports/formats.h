#pragma once

#include <array>
#include <string>
#include "server/reports/report.h"

namespace frameproof {

// A concluded run, about to be written to a folder.
struct FinishedRun {
  const pb::Report& report;
  // The output folder, as the user named it.
  std::string folder;
  // Where the report's images can be read meanwhile.
  std::string pictures;
};

// One file of every output folder.
struct ReportFormat {
  using Writer = std::string (*)(const FinishedRun& run);
  // Whether `bytes` are what was written for `report`. In a folder that has lost its list of our
  // files, only a file that is recognized may be replaced.
  using Recognizer = bool (*)(const pb::Report& report, const std::string& bytes);

  ReportFormat(const char* file_name, Writer writer, Recognizer recognizer)
      : file(file_name), write(writer), recognizes(recognizer) {}

  const char* file;
  Writer write;
  Recognizer recognizes;
};

// Each is defined in a file of its own.
ReportFormat JsonFormat();
ReportFormat HtmlFormat();
ReportFormat JunitFormat();
ReportFormat MarkdownFormat();

// What an output folder holds, and what a later run may replace there, follow from this list.
inline auto ReportFormats() {
  return std::array{JsonFormat(), HtmlFormat(), JunitFormat(), MarkdownFormat()};
}

}  // namespace frameproof
