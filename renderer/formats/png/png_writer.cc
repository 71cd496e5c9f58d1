#include "renderer/formats/png/png_writer.h"

#include <png.h>

#include <cstring>

#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/png/png_filters.h"

namespace frameproof {
namespace {

// Rows ready to deflate: each is a filter byte, then samples.
class Scanlines {
 public:
  Scanlines(Size size, int bits_per_pixel)
      : stride_(1 + CeilDiv(size.width * bits_per_pixel, 8)), size_(stride_ * size.height) {
    storage_.Reserve(size_);
    for (Coord y = 0; y < size.height; ++y) rows()[y][-1] = 0;
  }

  Rows<uint8_t> rows() { return {storage_.data() + 1, stride_}; }
  // Enlarged art has many, and they then take almost no room.
  void FilterRepeatedRows() {
    for (Coord y = static_cast<Coord>(size_) / stride_ - 1; y > 0; --y) {
      if (std::memcmp(rows()[y], rows()[y - 1], row_bytes()) != 0) continue;
      rows()[y][-1] = PNG_FILTER_VALUE_UP;
      std::memset(rows()[y], 0, row_bytes());
    }
  }

  // A guess at the deflated size, from a band of rows in every eight.
  size_t SampleSize() const {
    const size_t band = 16 * stride_;
    std::string sample;
    for (size_t at = 0; at < size_; at += 8 * band)
      AppendDeflated(bytes().subspan(at, std::min(band, size_ - at)), 5, sample);
    return sample.size();
  }

  Coord row_bytes() const { return stride_ - 1; }
  std::span<const uint8_t> bytes() const { return {storage_.data(), size_}; }

 private:
  Coord stride_;
  size_t size_;
  Buffer<uint8_t> storage_;
};

void Deflate(const Scanlines& lines, Effort effort, bool is_truecolor, std::string& out) {
  if (effort == Effort::kFastest) return AppendDeflatedQuickly(lines.bytes(), out);
  // The highest level saves about a tenth, and takes tens of times as long.
  const bool is_small = lines.bytes().size() < (128 << 10);
  AppendDeflated(lines.bytes(), is_truecolor ? 6 : is_small ? 9 : 7, out);
}

std::string Assemble(Size size, int depth, PngColorType type, std::span<const Color> palette,
                     const Scanlines& lines, Effort effort) {
  std::string data;
  Deflate(lines, effort, type == kPngRgb || type == kPngRgba, data);
  std::string colors;
  std::string alphas;
  for (const Color color : palette) {
    colors += {static_cast<char>(Red(color)), static_cast<char>(Green(color)),
               static_cast<char>(Blue(color))};
    alphas += static_cast<char>(Alpha(color));
  }
  alphas.erase(alphas.find_last_not_of('\xFF') + 1);

  std::string file = StartPng(size, depth, type);
  file.reserve(data.size() + colors.size() + alphas.size() + 100);
  if (!colors.empty()) AppendPngChunk("PLTE", colors, file);
  if (!alphas.empty()) AppendPngChunk("tRNS", alphas, file);
  AppendPngChunk("IDAT", data, file);
  AppendPngChunk("IEND", "", file);
  return file;
}

std::string WriteOneBit(const Bitmap& bits, Effort effort) {
  Scanlines lines(bits.size(), 1);
  bits.WriteRows(lines.rows());
  return Assemble(bits.size(), 1, kPngGrey, {}, lines, effort);
}

std::string WriteIndexed(const Image& image, int depth, Effort effort) {
  const Surface<Index>& indices = image.indices();
  Scanlines lines(image.size(), depth);
  if (depth == 8) {
    ActiveKernels().indices.copy(lines.rows(), indices.From({}), image.size());
  } else {
    for (Coord y = 0; y < indices.height(); ++y) {
      ActiveKernels().pack_nibbles(lines.rows()[y], indices.Row(y), lines.row_bytes());
      if (indices.width() % 2 != 0) lines.rows()[y][lines.row_bytes() - 1] &= 0xF0;
    }
  }
  if (effort == Effort::kSmall) lines.FilterRepeatedRows();
  return Assemble(image.size(), depth, kPngIndexed, image.palette().colors(), lines, effort);
}

bool HasAlpha(const Image& image) {
  Buffer<Color> scratch;
  const Size row{image.size().width, 1};
  for (Coord y = 0; y < image.size().height; ++y) {
    if (ActiveKernels().opacity({image.Row({0, y}, row.width, scratch)}, row) != Opacity::kOpaque)
      return true;
  }
  return false;
}

Scanlines ColorScanlines(const Image& image, bool alpha, bool filtered) {
  const Size size = image.size();
  Scanlines lines(size, alpha ? 32 : 24);
  Buffer<Color> scratch[2];
  const Color* above = nullptr;
  for (Coord y = 0; y < size.height; ++y) {
    const Color* row = image.Row({0, y}, size.width, scratch[y % 2]);
    ActiveKernels().to_samples(lines.rows()[y], row, above, size.width, alpha);
    lines.rows()[y][-1] = above != nullptr ? PNG_FILTER_VALUE_UP : PNG_FILTER_VALUE_NONE;
    if (filtered) above = row;
  }
  return lines;
}

std::string WriteColors(const Image& image) {
  const bool alpha = HasAlpha(image);
  return Assemble(image.size(), 8, alpha ? kPngRgba : kPngRgb, {},
                  ColorScanlines(image, alpha, true), Effort::kFastest);
}

// Flat pictures are smaller unfiltered, and smooth ones filtered. A quick try tells which.
std::string WriteSmallColors(const Image& image) {
  const bool alpha = HasAlpha(image);
  Scanlines plain = ColorScanlines(image, alpha, false);
  Scanlines filtered(image.size(), alpha ? 32 : 24);
  FilterAdaptively(filtered.rows(), plain.rows(), {plain.row_bytes(), image.size().height},
                   alpha ? 4 : 3);
  const bool smooth = filtered.SampleSize() < plain.SampleSize();
  return Assemble(image.size(), 8, alpha ? kPngRgba : kPngRgb, {}, smooth ? filtered : plain,
                  Effort::kSmall);
}

std::string WriteSmall(const Image& image) {
  constexpr Effort kEffort = Effort::kSmall;
  if (const std::optional<Image> bits = OneBit(image)) return WriteOneBit(bits->bits(), kEffort);
  if (const std::optional<Image> indexed = Indexed(image)) {
    return WriteIndexed(*indexed, indexed->palette().size() <= 16 ? 4 : 8, kEffort);
  }
  return WriteSmallColors(image);
}

}  // namespace

std::string WritePng(const Image& image, Effort effort) {
  if (effort == Effort::kSmall) return WriteSmall(image);
  switch (image.format()) {
    case Image::Format::kOneBit:
      return WriteOneBit(image.bits(), effort);
    case Image::Format::kIndexed:
      return WriteIndexed(image, image.palette().size() <= 16 ? 4 : 8, effort);
    case Image::Format::kColor:
    case Image::Format::kPatch:
      break;
  }
  return WriteColors(image);
}

std::string StartPng(Size size, int depth, PngColorType type) {
  std::string header;
  AppendBigEndian(header, size.width);
  AppendBigEndian(header, size.height);
  header += {static_cast<char>(depth), static_cast<char>(type), 0, 0, 0};
  std::string file(kPngSignature);
  AppendPngChunk("IHDR", header, file);
  return file;
}

void AppendRgbaData(const Image& image, Effort effort, std::string& out) {
  Deflate(ColorScanlines(image, true, true), effort, true, out);
}

}  // namespace frameproof
