#include "server/reports/picture.h"

#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_writer.h"
#include "server/checks/compare/digest.h"

namespace frameproof {

absl::StatusOr<Picture> Picture::Of(absl::string_view file) {
  Image image;
  RETURN_IF_ERROR(ReadFrame("", file, Fidelity::kExact, image));
  return Picture{Digest(image), WritePng(image, Effort::kFastest)};
}

}  // namespace frameproof
