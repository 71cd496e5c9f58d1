#include "renderer/scene/sheet_setup.h"

#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/onebit/glyph_buffer/pictures.h"

namespace frameproof {
namespace {

absl::StatusOr<Surface<Color>> ReadPictureRows(const pb::Sheet& sheet, const Assets& assets) {
  const Size size{static_cast<Coord>(CountCodePoints(sheet.rows(0))), sheet.rows_size()};
  RETURN_IF_ERROR(AtField("rows", CheckImageSize(size.width, size.height)));
  absl::flat_hash_map<char32_t, Color> legend = {{'.', kClear}, {' ', kClear}};
  for (const auto& [key, value] : std::map(sheet.colors().begin(), sheet.colors().end())) {
    if (CountCodePoints(key) != 1)
      return InvalidField("colors", "\"", key, "\" is not one character");
    absl::string_view character = key;
    ASSIGN_OR_RETURN(legend[TakeCodePoint(character)], AtField("colors", assets.FindColor(value)));
  }
  Surface<Color> pixels(size);
  for (int y = 0; y < size.height; ++y) {
    absl::string_view row = sheet.rows(y);
    if (static_cast<Coord>(CountCodePoints(row)) != size.width) {
      return InvalidField(Item("rows", y), "this row has ", CountCodePoints(row),
                          " pixels, and the first has ", size.width);
    }
    for (Color& pixel : std::span(pixels.Row(y), size.width)) {
      const char32_t character = TakeCodePoint(row);
      const auto found = legend.find(character);
      if (found == legend.end()) {
        return InvalidField(Item("rows", y), "\"", ToUtf8(character), "\" is not in `colors`");
      }
      pixel = found->second;
    }
  }
  return pixels;
}

absl::StatusOr<Surface<Color>> ReadBits(const pb::OneBitPicture& picture) {
  const auto bytes = [](const std::string& text) { return std::span(Unsigned(text), text.size()); };
  ASSIGN_OR_RETURN(const OneBitImage image,
                   OneBitImage::FromRows({picture.size().width(), picture.size().height()},
                                         bytes(picture.bits()), bytes(picture.mask())));
  Surface<Color> pixels(image.size());
  std::fill_n(pixels.Row(0), image.size().area(), kClear);
  image.white().ForEach([&](Point at) { pixels.Row(at.y)[at.x] = kWhite; });
  image.black().ForEach([&](Point at) { pixels.Row(at.y)[at.x] = kBlack; });
  return pixels;
}

}  // namespace

absl::StatusOr<SpriteSheet> ReadSheet(const pb::Sheet& message, const FileReader& read,
                                      const Assets& assets) {
  if (!message.file().empty() + !message.rows().empty() + message.has_one_bit() != 1) {
    return InvalidField("file", "give one of `file`, `rows` and `one_bit`");
  }
  ASSIGN_OR_RETURN(const Size cell, In("cell", ReadSize(message.cell(), message.has_cell() ? 1 : 0,
                                                        limits::kImageSide)));
  if (!message.file().empty())
    return AtField("file", LoadSpriteSheet(message.file(), cell, message.image(), read));
  if (!message.image().empty()) return InvalidField("image", "it goes only with `file`");
  ASSIGN_OR_RETURN(Surface<Color> pixels, message.has_one_bit()
                                              ? AtField("one_bit", ReadBits(message.one_bit()))
                                              : ReadPictureRows(message, assets));
  ASSIGN_OR_RETURN(
      std::vector<SpriteFrame> frames,
      AtField("cell", CutGrid(pixels.size(), message.has_cell() ? cell : pixels.size())));
  return SpriteSheet{std::move(pixels), std::move(frames)};
}

}  // namespace frameproof
