#include "server/api/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace frameproof {

struct Metrics::Families {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& calls = prometheus::BuildCounter()
                                                       .Name("frameproof_requests_total")
                                                       .Help("Requests that have ended.")
                                                       .Register(registry);
  prometheus::Family<prometheus::Histogram>& seconds = prometheus::BuildHistogram()
                                                           .Name("frameproof_request_seconds")
                                                           .Help("How long requests took.")
                                                           .Register(registry);
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}
Metrics::~Metrics() = default;

void Metrics::CountCall(absl::string_view protocol, const std::string& method,
                        absl::StatusCode code, double seconds) {
  static const prometheus::Histogram::BucketBoundaries kBuckets = {
      0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300};
  families_->calls
      .Add({{"protocol", std::string(protocol)},
            {"method", method},
            {"code", absl::StatusCodeToString(code)}})
      .Increment();
  families_->seconds.Add({{"method", method}}, kBuckets).Observe(seconds);
}

std::string Metrics::Text(std::initializer_list<Gauge> gauges) const {
  std::vector<prometheus::MetricFamily> all = families_->registry.Collect();
  for (const Gauge& gauge : gauges) {
    all.push_back({gauge.name, gauge.help, prometheus::MetricType::Gauge});
    all.back().metric.resize(1);
    all.back().metric[0].gauge.value = static_cast<double>(gauge.value);
  }
  return prometheus::TextSerializer().Serialize(all);
}

}  // namespace frameproof
