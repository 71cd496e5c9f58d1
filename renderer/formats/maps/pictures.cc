#include "renderer/formats/maps/pictures.h"

#include <algorithm>
#include <utility>

#include "renderer/formats/picture_file.h"

namespace frameproof::tiled {
namespace {

Picture Whole(Surface<Color> colors, std::optional<Color> key) {
  const auto sheet = std::make_shared<Sheet>(std::move(colors), key);
  return {sheet, Rect::Of(sheet->colors.size()), sheet->opacity};
}

// Tiled's a * b / 255. For a few pairs it is one less than Tinted() gives.
uint32_t Multiply(uint32_t a, uint32_t b) { return (a * b + (a * b >> 8) + 128) >> 8; }

// Tiled holds images premultiplied in 8 bits, which coarsens the colours of faint pixels. Over an
// opaque background that is worth half a level, but over a clear one it would be a difference.
void RoundAsPremultiplied(Surface<Color>& colors) {
  for (Color& color : std::span(colors.Row(0), colors.size().area())) {
    if (!IsTranslucent(color)) continue;
    const uint32_t alpha = Alpha(color);
    const auto round = [&](uint32_t c) { return (Multiply(c, alpha) * 255 + alpha / 2) / alpha; };
    color = Rgba(round(Red(color)), round(Green(color)), round(Blue(color)), alpha);
  }
}

}  // namespace

absl::StatusOr<Picture> Pictures::Load(const std::string& referrer, Node image) {
  if (!image.child("data").empty()) {
    return Invalid("embedded images are not supported; save the image as a PNG file");
  }
  const std::string source = image.attribute("source").value();
  if (source.empty()) return Invalid("the image is missing");
  Attributes attributes(image);
  const std::optional<Color> key = attributes.HexColor("trans");
  RETURN_IF_ERROR(attributes.status());
  const std::string name = ResolveName(referrer, source);
  Picture& picture = loaded_[{name, key}];
  if (!picture.sheet) {
    ASSIGN_OR_RETURN(Surface<Color> colors, LoadPicture(name, read_));
    RETURN_IF_ERROR(pixels_.Spend(colors.size().area()));
    RoundAsPremultiplied(colors);
    picture = Whole(std::move(colors), key);
  }
  return picture;
}

absl::StatusOr<Picture> Pictures::Resample(const Picture& picture, bool transpose,
                                           const Samples& columns, const Samples& rows) {
  const Rows<const Color> from = picture.sheet->colors.From(picture.source.origin());
  Picture& result = resampled_[{from.first, transpose, columns, rows}];
  if (result.sheet) return result;
  const Size size{std::ssize(columns), std::ssize(rows)};
  RETURN_IF_ERROR(pixels_.Spend(size.area()));
  Surface<Color> colors(size);
  for (Coord y = 0; y < size.height; ++y) {
    for (Coord x = 0; x < size.width; ++x) {
      colors.Row(y)[x] = transpose ? from[columns[x]][rows[y]] : from[rows[y]][columns[x]];
    }
  }
  result = Whole(std::move(colors), std::nullopt);
  return result;
}

absl::StatusOr<Picture> Pictures::Tint(const Picture& picture, Color tint) {
  tint |= kBlack;
  if (tint == kWhite) return picture;
  const Size size = picture.source.size();
  const Rows<const Color> from = picture.sheet->colors.From(picture.source.origin());
  Picture& result = tinted_[{from.first, size.width, size.height, tint}];
  if (result.sheet) return result;
  RETURN_IF_ERROR(pixels_.Spend(size.area()));
  Surface<Color> colors(size);
  for (Coord y = 0; y < size.height; ++y) {
    std::transform(from[y], from[y] + size.width, colors.Row(y), [tint](Color color) {
      return Rgba(Multiply(Red(color), Red(tint)), Multiply(Green(color), Green(tint)),
                  Multiply(Blue(color), Blue(tint)), Alpha(color));
    });
  }
  result = Whole(std::move(colors), std::nullopt);
  return result;
}

}  // namespace frameproof::tiled
