#include "server/engine/jobs/frame_encoder.h"

#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_writer.h"
#include "server/checks/compare/difference.h"

namespace frameproof {
namespace {

absl::StatusOr<std::string> ChangedRowsOf(const Image& image, const Image* earlier,
                                          pb::Frame& out) {
  ASSIGN_OR_RETURN(const std::string frame, WritePlaydateFrame(image));
  ASSIGN_OR_RETURN(const std::string before,
                   earlier != nullptr ? WritePlaydateFrame(*earlier) : "");
  RowMask rows(kPlaydateScreen.height);
  std::string data;
  for (Coord y = 0; y < kPlaydateScreen.height; ++y) {
    const absl::string_view row =
        absl::string_view(frame).substr(y * kPlaydateRowBytes, kPlaydateRowBytes);
    if (!before.empty() &&
        absl::string_view(before).substr(y * kPlaydateRowBytes, kPlaydateRowBytes) == row)
      continue;
    rows.Insert(y);
    absl::StrAppend(&data, row);
  }
  Write(rows, out.mutable_rows());
  return data;
}

absl::StatusOr<std::string> DataOf(const Image& image, const Image* earlier,
                                   const pb::Output& output, pb::Frame& out) {
  const pb::Output::Format format = output.format();
  if (format == pb::Output::NONE) return "";
  if (format == pb::Output::FORMAT_UNSPECIFIED || format == pb::Output::PNG ||
      format == pb::Output::SMALLEST_PNG) {
    const Effort effort = format == pb::Output::SMALLEST_PNG ? Effort::kSmall : Effort::kFastest;
    if (output.scale() <= 1) return WritePng(image, effort);
    const Rect large = image.bounds().Scaled(output.scale());
    RETURN_IF_ERROR(AtField("output.scale", CheckImageSize(large.width, large.height)));
    return WritePng(Enlarged(image, output.scale()), effort);
  }
  if (output.scale() > 1) return InvalidField("output.scale", "only a PNG can be enlarged");
  return AtField("output.format", format == pb::Output::PLAYDATE ? WritePlaydateFrame(image)
                                  : format == pb::Output::NES_STRIP
                                      ? WriteNesStrip(image)
                                      : ChangedRowsOf(image, earlier, out));
}

}  // namespace

absl::Status Encode(const Image& image, const Image* earlier, const pb::Output& output,
                    pb::Frame& out) {
  ASSIGN_OR_RETURN(*out.mutable_data(), DataOf(image, earlier, output, out));
  return absl::OkStatus();
}

}  // namespace frameproof
