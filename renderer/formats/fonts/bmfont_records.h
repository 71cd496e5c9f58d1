#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

// BMFont's four spellings (text, XML, JSON and binary) of one list of records.
namespace frameproof {

// Such as: char id=65 x=0 y=0.
struct BmRecord {
  absl::string_view tag;
  std::vector<std::pair<absl::string_view, std::string>> fields;

  // Null if there is no such field, or it is empty.
  const std::string* Find(absl::string_view key) const;
};

enum class BmSpelling : uint8_t { kText, kXml, kJson, kBinary };

// Nothing if the file is not a BMFont.
std::optional<BmSpelling> BmSpellingOf(absl::string_view file);

// Visits the records in order. Errors, the visitor's too, start with the name and any line.
using BmVisitor = std::function<absl::Status(const BmRecord&)>;
absl::Status ForEachBmRecord(absl::string_view name, absl::string_view file, BmSpelling spelling,
                             const BmVisitor& visit);

}  // namespace frameproof
