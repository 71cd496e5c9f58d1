#include <array>
#include <bit>

#include "renderer/base/limits.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/pictures/readers.h"

namespace frameproof {
namespace {

enum Compression : uint8_t { kPlain, kRuns8, kRuns4, kFields, kFieldsWithAlpha = 6 };

constexpr size_t kFileHeaderBytes = 14;
constexpr size_t kOldHeaderBytes = 12;
constexpr size_t kUsualHeaderBytes = 40;

struct Bmp {
  // The picture's row for one of the file's.
  Coord RowOf(Coord stored) const { return downwards ? stored : size.height - 1 - stored; }

  Size size;
  bool downwards = false;
  int depth = 0;
  uint32_t compression = kPlain;
  // Red, green, blue and alpha.
  std::array<uint32_t, 4> masks{};
  std::vector<Color> palette;
  absl::string_view pixels;
};

absl::Status Damaged() { return Invalid("the BMP is truncated or damaged"); }

absl::Status ReadMasks(absl::string_view file, size_t header_bytes, Bmp& bmp) {
  bmp.masks = bmp.depth == 16 ? std::array<uint32_t, 4>{0x7C00, 0x3E0, 0x1F, 0}
                              : std::array<uint32_t, 4>{0xFF0000, 0xFF00, 0xFF, 0};
  if (bmp.compression == kPlain) return absl::OkStatus();
  const size_t first = kFileHeaderBytes + kUsualHeaderBytes;
  const size_t count = bmp.compression == kFieldsWithAlpha || header_bytes >= 56 ? 4 : 3;
  if (file.size() < first + 4 * count) return Damaged();
  for (size_t i = 0; i < count; ++i) bmp.masks[i] = LittleEndian(file, first + 4 * i);
  return absl::OkStatus();
}

absl::StatusOr<Bmp> ReadHeaders(absl::string_view file) {
  if (file.size() < kFileHeaderBytes + kOldHeaderBytes) return Damaged();
  const size_t start = LittleEndian(file, 10);
  const size_t header_bytes = LittleEndian(file, kFileHeaderBytes);
  const size_t headers_end = kFileHeaderBytes + header_bytes;
  const bool is_old = header_bytes == kOldHeaderBytes;
  if (start < headers_end || start > file.size() || (!is_old && header_bytes < kUsualHeaderBytes))
    return Damaged();
  Bmp bmp{.pixels = file.substr(start)};
  const Coord height =
      is_old ? LittleEndian(file, 20, 2) : Coord{static_cast<int32_t>(LittleEndian(file, 22))};
  bmp.size = {LittleEndian(file, 18, is_old ? 2 : 4), std::abs(height)};
  bmp.downwards = height < 0;
  bmp.depth = static_cast<int>(LittleEndian(file, is_old ? 24 : 28, 2));
  if (!is_old) bmp.compression = LittleEndian(file, 30);
  RETURN_IF_ERROR(CheckImageSize(bmp.size.width, bmp.size.height));

  const bool is_indexed = bmp.depth <= 8 && std::has_single_bit<uint32_t>(bmp.depth);
  const bool is_direct = bmp.depth == 16 || bmp.depth == 24 || bmp.depth == 32;
  const bool has_fields = bmp.compression == kFields || bmp.compression == kFieldsWithAlpha;
  if (!(bmp.compression == kPlain && (is_indexed || is_direct)) && !(has_fields && is_direct) &&
      !(bmp.compression == kRuns8 && bmp.depth == 8) &&
      !(bmp.compression == kRuns4 && bmp.depth == 4)) {
    return Invalid("a BMP of ", bmp.depth, " bits with compression ", bmp.compression,
                   " is not read; save it as a PNG");
  }
  if (is_direct) RETURN_IF_ERROR(ReadMasks(file, header_bytes, bmp));
  const size_t entry_bytes = is_old ? 3 : 4;
  for (size_t at = headers_end; is_indexed && at + entry_bytes <= start && bmp.palette.size() < 256;
       at += entry_bytes) {
    bmp.palette.push_back(kBlack | LittleEndian(file, at, 3));
  }
  return bmp;
}

int IndexAt(const uint8_t* row, Coord x, int depth) {
  return row[x * depth / 8] >> (8 - depth - x * depth % 8) & ((1 << depth) - 1);
}

absl::Status Put(const Bmp& bmp, Point stored, size_t index, Surface<Color>& out) {
  if (index >= bmp.palette.size()) return Invalid("the BMP has a pixel that is not in its palette");
  if (stored.y >= bmp.size.height) return Damaged();
  // Some writers put a row's padding in its last run.
  if (stored.x < bmp.size.width) out.Row(bmp.RowOf(stored.y))[stored.x] = bmp.palette[index];
  return absl::OkStatus();
}

absl::Status ReadRuns(const Bmp& bmp, Surface<Color>& out) {
  enum Escape : uint8_t { kEndOfRow, kEndOfPicture, kSkip };
  if (bmp.palette.empty()) return Damaged();
  std::fill_n(out.Row(0), bmp.size.area(), bmp.palette[0]);
  Point at;
  for (absl::string_view rest = bmp.pixels; rest.size() >= 2;) {
    const uint8_t* const op = Unsigned(rest);
    const bool repeats = op[0] > 0;
    if (!repeats && op[1] == kEndOfPicture) return absl::OkStatus();
    const Coord count = repeats ? op[0] : op[1] > kSkip ? op[1] : 0;
    const Coord more = repeats ? 0 : op[1] == kSkip ? 2 : 2 * CeilDiv(count * bmp.depth, 16);
    if (std::ssize(rest) < 2 + more) break;
    rest.remove_prefix(2 + more);
    if (count == 0) at = op[1] == kSkip ? at + Point{op[2], op[3]} : Point{0, at.y + 1};
    for (Coord i = 0; i < count; ++i, ++at.x) {
      RETURN_IF_ERROR(Put(
          bmp, at,
          repeats ? IndexAt(op + 1, i % (8 / bmp.depth), bmp.depth) : IndexAt(op + 2, i, bmp.depth),
          out));
    }
  }
  return Damaged();
}

// One channel of a pixel with bit fields.
class Field {
 public:
  explicit Field(uint32_t mask)
      : shift_(mask == 0 ? 0 : std::countr_zero(mask)), most_(mask >> shift_) {}

  bool is_deep() const { return most_ > 255; }
  // Rounded down, as SDL does.
  uint32_t Of(uint32_t pixel, uint32_t if_absent) const {
    const uint32_t value = pixel >> shift_ & most_;
    return most_ == 255 ? value : most_ == 0 ? if_absent : uint64_t{value} * 255 / most_;
  }

 private:
  int shift_;
  uint32_t most_;
};

absl::Status ReadDirect(const Bmp& bmp, Coord stride, Fidelity fidelity, Surface<Color>& out) {
  const bool undeclared_alpha = bmp.compression == kPlain && bmp.depth == 32;
  const Field red(bmp.masks[0]);
  const Field green(bmp.masks[1]);
  const Field blue(bmp.masks[2]);
  const Field alpha(undeclared_alpha ? kBlack : bmp.masks[3]);
  if (fidelity == Fidelity::kExact &&
      std::ranges::any_of(std::array{red, green, blue, alpha}, &Field::is_deep))
    return TooDeep();
  const int bytes = bmp.depth / 8;
  for (Coord y = 0; y < bmp.size.height; ++y) {
    Color* const row = out.Row(bmp.RowOf(y));
    for (Coord x = 0; x < bmp.size.width; ++x) {
      const uint32_t pixel = LittleEndian(bmp.pixels, y * stride + x * bytes, bytes);
      row[x] =
          Stored(red.Of(pixel, 0), green.Of(pixel, 0), blue.Of(pixel, 0), alpha.Of(pixel, 255));
    }
  }
  return SettleAlpha(!undeclared_alpha, fidelity, out);
}

}  // namespace

absl::Status ReadBmp(absl::string_view file, Fidelity fidelity, Image& out) {
  ASSIGN_OR_RETURN(const Bmp bmp, ReadHeaders(file));
  const size_t stated_size = LittleEndian(file, 2);
  if (fidelity == Fidelity::kExact && stated_size > 0 && stated_size < file.size() &&
      file.substr(stated_size, 2) == "BM")
    return FollowedByAnother();
  if (bmp.compression == kRuns8 || bmp.compression == kRuns4)
    return ReadRuns(bmp, out.MakeColor(bmp.size));
  const Coord stride = 4 * CeilDiv(bmp.size.width * bmp.depth, 32);
  if (std::ssize(bmp.pixels) < stride * bmp.size.height) return Damaged();
  Surface<Color>& colors = out.MakeColor(bmp.size);
  if (bmp.depth > 8) return ReadDirect(bmp, stride, fidelity, colors);
  for (Point at; at.y < bmp.size.height; ++at.y) {
    const uint8_t* const row = Unsigned(bmp.pixels) + at.y * stride;
    for (at.x = 0; at.x < bmp.size.width; ++at.x)
      RETURN_IF_ERROR(Put(bmp, at, IndexAt(row, at.x, bmp.depth), colors));
  }
  if (bmp.depth > 1) return absl::OkStatus();
  if (std::optional<Image> bits = OneBit(out)) out = *std::move(bits);
  return absl::OkStatus();
}

}  // namespace frameproof
