#pragma once

#include <map>
#include <string>

#include "server/reports/report.h"

namespace frameproof {

// Knows the files of an output folder by what its report says of them. That is all there is to go
// by once an archive has dropped the folder's hidden list of marks, or if it never had one.
class ReportRecognition {
 public:
  explicit ReportRecognition(pb::Report report);

  bool Names(const std::string& image) const { return digests_.contains(image); }
  bool IsPicture(const std::string& image, const std::string& bytes) const;
  bool IsPage(const std::string& bytes) const;
  bool IsSummary(const std::string& bytes) const;
  static bool IsJunit(const std::string& bytes);

 private:
  std::string changes_;
  std::string totals_;
  // By image; empty where the report has none.
  std::map<std::string, std::string> digests_;
};

}  // namespace frameproof
