#pragma once

#include <map>
#include <string>

#include "server/reports/picture.h"

namespace frameproof {

// Holds a run's pictures on disk while the rest arrive. Its file has no name, so a crash leaves
// nothing behind.
class Spool {
 public:
  Spool(std::string folder, int64_t capacity) : folder_(std::move(folder)), capacity_(capacity) {}
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  absl::Status Add(const Picture& picture);
  bool Has(const std::string& digest) const { return places_.contains(digest); }
  // Requires Has(digest).
  absl::StatusOr<std::string> Read(const std::string& digest) const;

 private:
  struct Place {
    int64_t offset;
    int64_t size;
  };

  std::string folder_;
  int64_t capacity_;
  int descriptor_ = -1;
  int64_t size_ = 0;
  std::map<std::string, Place> places_;
};

// The error for a run that can't fit in a history of `capacity` bytes.
absl::Status RunTooLarge(int64_t capacity);

}  // namespace frameproof
