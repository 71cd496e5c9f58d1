#include "clients/cli/output/pan_table.h"

#include "absl/strings/str_format.h"
#include "clients/cli/output/terminal.h"
#include "server/checks/camera.h"

namespace frameproof {

void PrintRow(const pb::Frame& frame, bool incremental) {
  const bool one_bit = frame.view().target() == pb::ONE_BIT;
  if (frame.index() == 0) {
    std::string header = absl::StrCat(" frame       x       y    tick  changed",
                                      one_bit ? "  rows" : "", incremental ? "  redrawn" : "");
    for (int i = 0; i < frame.stamps_size(); ++i) header += "  written  visible  under stamp";
    PrintLine(header);
  }
  const pb::View& view = frame.view();
  const Camera camera = CameraIn(view.camera());
  const auto since_last = [&](int64_t count) {
    return frame.has_change() ? absl::StrCat(count) : "-";
  };
  std::string row =
      absl::StrFormat("%6d %7s %7s %7d %8s", frame.index(), Decimal(camera.x), Decimal(camera.y),
                      view.tick(), since_last(frame.change().changed_pixels()));
  int64_t rows = 0;
  int64_t redrawn = 0;
  for (const pb::RowRun& run : frame.change().rows()) rows += run.last() - run.first() + 1;
  for (const pb::Rect& area : frame.redrawn()) redrawn += int64_t{area.width()} * area.height();
  if (one_bit) absl::StrAppendFormat(&row, " %5s", since_last(rows));
  if (incremental) absl::StrAppendFormat(&row, " %8d", redrawn);
  for (int i = 0; i < frame.stamps_size(); ++i) {
    absl::StrAppendFormat(&row, " %8d %8d %12s", frame.stamps(i).written(),
                          frame.stamps(i).visible(),
                          since_last(frame.has_change() ? frame.change().stamp_pixels(i) : 0));
  }
  PrintLine(row);
}

}  // namespace frameproof
