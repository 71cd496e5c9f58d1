#include "renderer/formats/sprites/sprite_sheet.h"

#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/picture_file.h"
#include "renderer/formats/sprites/gdx_atlas.h"
#include "renderer/formats/sprites/json_sheet.h"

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
  RETURN_IF_ERROR(At("cell", CheckImageSize(cell.width, cell.height, limits::kAssetSide)));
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

absl::StatusOr<Surface<Color>> LoadPage(const std::string& referrer, const std::string& path,
                                        int64_t pages, const std::string& image,
                                        const FileReader& read) {
  if (!image.empty() && pages > 1)
    return Invalid("it has ", pages, " pages, so one `image` can't take their place");
  if (!image.empty()) return LoadPicture(image, read);
  const absl::StatusOr<std::string> found =
      FirstPresent(PlacesOfPicture(referrer, path, pages == 1), read);
  if (found.ok()) return LoadPicture(*found, read);
  return Invalid(found.status().message(), pages > 1 ? "" : "; name the picture with `image`");
}

absl::StatusOr<SpriteSheet> LoadSpriteSheet(const std::string& name, Size cell,
                                            const std::string& image, const FileReader& read) {
  ASSIGN_OR_RETURN(Bytes file, read(name));
  const absl::string_view content = absl::StripLeadingAsciiWhitespace(WithoutByteOrderMark(*file));
  const bool is_json = absl::StartsWith(content, "{");
  if (is_json || IsGdxAtlas(name)) {
    if (cell != Size{}) return Invalid(name, ": it lists its own frames, so give no cell size");
    return At(name, (is_json ? ReadJsonSheet : ReadGdxAtlas)(name, *file, image, read));
  }
  if (absl::StartsWith(content, "<"))
    return Invalid(name, ": a sheet in XML or a property list is not read; export it as JSON");
  if (!image.empty()) return Invalid(name, ": this file is the picture, so give no `image`");
  SpriteSheet sheet;
  ASSIGN_OR_RETURN(sheet.pixels, LoadPicture(name, [&](const std::string&) { return file; }));
  if (cell == Size{}) cell = TableCell(name).value_or(sheet.pixels.size());
  ASSIGN_OR_RETURN(sheet.frames, At(name, CutGrid(sheet.pixels.size(), cell)));
  return sheet;
}

}  // namespace frameproof
