#pragma once

#include <map>
#include <string>

#include "server/reports/report.h"

namespace frameproof {

// The report that an output folder already holds. It tells our files there from a user's when the
// folder's hidden list of them is missing, as after an archive has dropped it.
class EarlierReport {
 public:
  explicit EarlierReport(pb::Report report);

  // Whether the report refers to this image.
  bool Names(const std::string& image) const { return digests_.contains(image); }
  // `name` is the file's path within the folder.
  bool Wrote(const std::string& name, const std::string& bytes) const;

 private:
  pb::Report report_;
  // By the image's path. Empty where the report records no digest.
  std::map<std::string, std::string> digests_;
};

}  // namespace frameproof
