#pragma once

#include <initializer_list>
#include <memory>
#include <string>

#include "absl/status/status.h"

namespace frameproof {

// Figures for Prometheus. Safe for any number of threads.
class Metrics {
 public:
  struct Gauge {
    const char* name;
    const char* help;
    int64_t value;
  };

  Metrics();
  ~Metrics();

  void CountCall(absl::string_view protocol, const std::string& method, absl::StatusCode code,
                 double seconds);
  // In Prometheus's text format.
  std::string Text(std::initializer_list<Gauge> gauges) const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace frameproof
