#include "renderer/formats/sprites/sprite_sheet.h"

#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/limits.h"
#include "renderer/formats/png/png_reader.h"
#include "renderer/formats/sprites/aseprite.h"

namespace frameproof {
namespace {

std::optional<Size> TableCell(absl::string_view name) {
  constexpr absl::string_view kMark = "-table-";
  const size_t mark = name.rfind(kMark);
  if (mark == absl::string_view::npos) return std::nullopt;
  const std::vector<absl::string_view> parts =
      absl::StrSplit(name.substr(mark + kMark.size()), absl::ByAnyChar("-."));
  Size cell;
  if (parts.size() == 3 && absl::SimpleAtoi(parts[0], &cell.width) &&
      absl::SimpleAtoi(parts[1], &cell.height)) {
    return cell;
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::vector<SpriteFrame>> CutGrid(Size image, Size cell) {
  RETURN_IF_ERROR(At("cell", CheckImageSize(cell.width, cell.height)));
  if (image.width % cell.width != 0 || image.height % cell.height != 0) {
    return Invalid("the image is ", image.width, "x", image.height,
                   ", which is not a whole number of ", cell.width, "x", cell.height, " cells");
  }
  RETURN_IF_ERROR(CheckRange("frames", image.area() / cell.area(), 1, SpriteSheet::kMaxFrames));
  std::vector<SpriteFrame> frames;
  for (Coord y = 0; y < image.height; y += cell.height) {
    for (Coord x = 0; x < image.width; x += cell.width) {
      frames.push_back({.source = Rect::Of({x, y}, cell), .size = cell});
    }
  }
  return frames;
}

absl::StatusOr<SpriteSheet> LoadSpriteSheet(const std::string& name, Size cell,
                                            const FileReader& read) {
  ASSIGN_OR_RETURN(Bytes file, read(name));
  if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(absl::StripPrefix(*file, "\xEF\xBB\xBF")),
                       "{")) {
    if (cell != Size{}) return Invalid(name, ": it lists its own frames, so give no cell size");
    return At(name, ReadAseprite(name, *file, read));
  }
  SpriteSheet sheet;
  ASSIGN_OR_RETURN(sheet.pixels, LoadPicture(name, [&](const std::string&) { return file; }));
  if (cell == Size{}) cell = TableCell(name).value_or(sheet.pixels.size());
  ASSIGN_OR_RETURN(sheet.frames, At(name, CutGrid(sheet.pixels.size(), cell)));
  return sheet;
}

}  // namespace frameproof
