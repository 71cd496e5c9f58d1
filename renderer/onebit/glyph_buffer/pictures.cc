#include "renderer/onebit/glyph_buffer/pictures.h"

#include "renderer/base/limits.h"

namespace frameproof {
namespace {

absl::Status CheckLength(absl::string_view what, size_t length, Size size, Coord needed) {
  if (static_cast<Coord>(length) >= needed) return absl::OkStatus();
  return Invalid("a ", size.width, "x", size.height, " picture needs ", needed, " ", what,
                 ", and has ", length);
}

absl::Status CheckSizes(Size size, Size source_size) {
  RETURN_IF_ERROR(CheckImageSize(size.width, size.height));
  if (source_size == Size{}) return absl::OkStatus();
  RETURN_IF_ERROR(CheckRange("the source width", source_size.width, 1, limits::kCoordinate));
  return CheckRange("the source height", source_size.height, 1, limits::kCoordinate);
}

bool SameBits(const Bitmap& a, const Bitmap& b) {
  if (a.size() != b.size()) return false;
  for (Coord strip = 0; strip < a.strip_count(); ++strip) {
    if (!std::equal(a.Strip(strip), a.Strip(strip) + a.size().height, b.Strip(strip))) return false;
  }
  return true;
}

}  // namespace

OneBitImage::OneBitImage(Planes planes, Size source_size)
    : planes_(std::make_shared<const Planes>(std::move(planes))),
      source_size_(source_size == Size{} ? size() : source_size) {}

absl::StatusOr<OneBitImage> OneBitImage::FromRows(Size size, std::span<const uint8_t> bits,
                                                  std::span<const uint8_t> mask, Size source_size) {
  RETURN_IF_ERROR(CheckSizes(size, source_size));
  const Coord stride = CeilDiv(size.width, 8);
  RETURN_IF_ERROR(CheckLength("bytes", bits.size(), size, stride * size.height));
  Planes planes;
  planes.white.ReadRows(size, {bits.data(), stride});
  if (mask.empty()) {
    planes.black.Reset(size);
    planes.black.Paint(kEverywhere, kSetBits);
  } else {
    RETURN_IF_ERROR(CheckLength("bytes of mask", mask.size(), size, stride * size.height));
    planes.black.ReadRows(size, {mask.data(), stride});
    planes.white.Keep(planes.black);
  }
  planes.black.Paint(planes.white, kClearBits);
  return OneBitImage(std::move(planes), source_size);
}

absl::StatusOr<OneBitImage> OneBitImage::FromColors(const Surface<Color>& colors,
                                                    Size source_size) {
  RETURN_IF_ERROR(CheckSizes(colors.size(), source_size));
  Planes planes{Bitmap(colors.size()), Bitmap(colors.size())};
  for (Coord y = 0; y < colors.height(); ++y) {
    for (Coord x = 0; x < colors.width(); ++x) {
      const Color color = colors.Row(y)[x];
      if (Alpha(color) >= 128) (Luminance(color) >= 128 ? planes.white : planes.black).Set({x, y});
    }
  }
  return OneBitImage(std::move(planes), source_size);
}

bool OneBitImage::operator==(const OneBitImage& other) const {
  return source_size_ == other.source_size_ &&
         (planes_ == other.planes_ ||
          (SameBits(white(), other.white()) && SameBits(black(), other.black())));
}

PaintedPicture::PaintedPicture(Size size, std::vector<Color> colors)
    : size_(size), colors_(std::make_shared<const std::vector<Color>>(std::move(colors))) {}

absl::StatusOr<PaintedPicture> PaintedPicture::FromColors(Size size,
                                                          std::span<const Color> colors) {
  RETURN_IF_ERROR(CheckImageSize(size.width, size.height));
  RETURN_IF_ERROR(CheckLength("colours", colors.size(), size, size.area()));
  std::vector<Color> keyed(colors.begin(), colors.begin() + size.area());
  for (Color& color : keyed) color = Alpha(color) < 128 ? kClear : color | kBlack;
  return PaintedPicture(size, std::move(keyed));
}

absl::StatusOr<PaintedPicture> PaintedPicture::FromIndices(Size size,
                                                           std::span<const Index> indices,
                                                           std::span<const Color> palette) {
  RETURN_IF_ERROR(CheckImageSize(size.width, size.height));
  RETURN_IF_ERROR(CheckLength("indices", indices.size(), size, size.area()));
  RETURN_IF_ERROR(CheckRange("the palette's size", std::ssize(palette), 0, Palette::kCapacity));
  std::vector<Color> colors;
  colors.reserve(size.area());
  for (const Index index : indices.first(size.area())) {
    colors.push_back(index < palette.size() ? palette[index] | kBlack : kBlack);
  }
  return PaintedPicture(size, std::move(colors));
}

bool PaintedPicture::operator==(const PaintedPicture& other) const {
  if (bits_ || other.bits_) return bits_ == other.bits_;
  return size_ == other.size_ && (colors_ == other.colors_ || *colors_ == *other.colors_);
}

}  // namespace frameproof
