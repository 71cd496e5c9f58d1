#include "clients/suites/reports/page.h"

namespace frameproof {

absl::string_view ReportPage() {
  static constexpr char kPage[] =
#include "clients/suites/reports/report_html.inc"
      ;
  return {kPage, sizeof(kPage) - 1};
}

}  // namespace frameproof
