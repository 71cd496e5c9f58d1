#include "renderer/formats/png/png_reader.h"

#include <png.h>

#include <csetjmp>
#include <cstdlib>
#include <cstring>

#include "absl/strings/str_join.h"
#include "renderer/base/status.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/binary/compression.h"
#include "renderer/formats/png/png_chunks.h"

namespace frameproof {
namespace {

// Gives `out` the file's palette. Returns the table that merges its repeated colours.
absl::StatusOr<IndexTable> ReadPalette(const PngChunks& png, Palette& out) {
  IndexTable merged{.size = static_cast<int>(png.palette.size() / 3)};
  if (std::ssize(png.transparency) > merged.size) {
    return Invalid("the PNG has more transparency entries than colours");
  }
  for (int i = 0; i < merged.size; ++i) {
    const uint8_t* rgb = Unsigned(png.palette) + 3 * ptrdiff_t{i};
    const uint8_t alpha = i < std::ssize(png.transparency) ? Unsigned(png.transparency)[i] : 255;
    merged.entries[i] = out.Add(Rgba(rgb[0], rgb[1], rgb[2], alpha)).value_or(0);
  }
  return merged;
}

// Makes `out` an indexed image whose indices read(Surface<Index>&) supplies.
template <typename Read>
absl::Status ReadIndexed(const PngChunks& png, Image& out, Read read) {
  Palette palette;
  ASSIGN_OR_RETURN(const IndexTable merged, ReadPalette(png, palette));
  Surface<Index>& indices = out.MakeIndexed(png.size, palette);
  RETURN_IF_ERROR(read(indices));
  const bool names_all = merged.size >= 1 << png.depth;
  if (!names_all && ActiveKernels().largest(indices.Row(0), png.size.area()) >= merged.size) {
    return Invalid("the PNG has a pixel that is not in its palette");
  }
  if (palette.size() < merged.size) {
    ActiveKernels().look_up(indices.Row(0), indices.Row(0), png.size.area(), merged);
  }
  return absl::OkStatus();
}

// The general path.

// Decodes to `row_bytes` a row: indices for an indexed file, else B, G, R, A samples.
absl::Status RunLibpng(absl::string_view file, const PngChunks& chunks, uint8_t* out,
                       size_t row_bytes) {
  std::string error;
  const auto on_error = [](png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
  };
  const auto on_read = [](png_structp png, png_bytep to, size_t count) {
    auto& rest = *static_cast<absl::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the file is truncated");
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  };
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error, on_error,
                                           [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  // Errors jump back here, so nothing with a destructor is made inside.
  if (setjmp(png_jmpbuf(png)) == 0) {
    png_set_read_fn(png, &file, on_read);
    // Only the chunks that decide pixels are read, so a fault in them is never harmless.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_chunk_malloc_max(png, 0);
    png_read_info(png, info);
    if (!chunks.transparency.empty() && (chunks.color_type & PNG_COLOR_MASK_ALPHA) == 0 &&
        png_get_valid(png, info, PNG_INFO_tRNS) == 0) {
      png_error(png, "its transparency is not valid");
    }
    png_set_benign_errors(png, 0);
    if (chunks.color_type == kPngIndexed) {
      png_set_packing(png);
      // Only some versions report a bad index, so it is checked after decoding.
      png_set_check_for_invalid_index(png, 0);
    } else {
      png_set_expand(png);
      png_set_gray_to_rgb(png);
      png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
      png_set_bgr(png);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; ++pass) {
      for (Coord y = 0; y < chunks.size.height; ++y)
        png_read_row(png, out + y * row_bytes, nullptr);
    }
    png_read_end(png, nullptr);
  }
  png_destroy_read_struct(&png, &info, nullptr);
  return error.empty() ? absl::OkStatus() : Invalid("the PNG is damaged: ", error);
}

absl::Status NarrowSamples(const uint8_t* wide, Fidelity fidelity, Surface<Color>& out) {
  for (Coord i = 0; i < out.size().area(); ++i) {
    Color color = 0;
    bool exact = true;
    uint32_t sample = 0;
    for (int channel = 0; channel < 4; ++channel, wide += 2) {
      sample = wide[0] << 8 | wide[1];
      exact &= wide[0] == wide[1];
      color |= (sample + 128) / 257 << (8 * channel);
    }
    // The last sample is alpha, and the colour of an invisible pixel doesn't count.
    if (!exact && sample != 0 && fidelity == Fidelity::kExact) {
      return Invalid("pixel (", i % out.width(), ", ", i / out.width(),
                     ") has 16-bit samples that 8 bits can't hold, so a difference could be lost; "
                     "`frameproof convert` rounds them");
    }
    out.Row(0)[i] = color;
  }
  return absl::OkStatus();
}

absl::Status ReadAnyPng(absl::string_view file, const PngChunks& png, Fidelity fidelity,
                        Image& out) {
  if (png.color_type == kPngIndexed) {
    return ReadIndexed(png, out, [&](Surface<Index>& indices) {
      return RunLibpng(file, png, indices.Row(0), png.size.width);
    });
  }
  Surface<Color>& colors = out.MakeColor(png.size);
  if (png.depth == 16) {
    Buffer<uint8_t> wide;
    wide.Reserve(8 * png.size.area());
    RETURN_IF_ERROR(RunLibpng(file, png, wide.data(), 8 * png.size.width));
    RETURN_IF_ERROR(NarrowSamples(wide.data(), fidelity, colors));
  } else {
    RETURN_IF_ERROR(
        RunLibpng(file, png, reinterpret_cast<uint8_t*>(colors.Row(0)), 4 * png.size.width));
  }
  for (Color& color : std::span(colors.Row(0), png.size.area())) {
    if (Alpha(color) == 0) color = kClear;
  }
  return absl::OkStatus();
}

// The fast path.

bool IsCommonKind(const PngChunks& png) {
  if (png.interlaced || png.depth == 16 || png.size.width > limits::kImageSide) return false;
  if (png.color_type == kPngIndexed) return png.transparency.size() <= size_t{1} << png.depth;
  if (!png.transparency.empty()) return false;
  return png.color_type != kPngGreyAlpha;
}

int ChannelsOf(const PngChunks& png) {
  return png.color_type == kPngRgba ? 4 : png.color_type == kPngRgb ? 3 : 1;
}

// With the byte that names its filter.
Coord RowBytesOf(const PngChunks& png) {
  return 1 + CeilDiv(png.size.width * ChannelsOf(png) * png.depth, 8);
}

// `room` holds a row of zeros, which stands above the first, and then the file's rows.
absl::StatusOr<Rows<uint8_t>> InflateRows(const PngChunks& png, uint8_t* room) {
  const Coord stride = RowBytesOf(png);
  std::memset(room, 0, stride);
  const Rows<uint8_t> rows{room + stride + 1, stride};
  const std::string joined = png.data.size() > 1 ? absl::StrJoin(png.data, "") : "";
  if (!InflateExactly(png.data.size() > 1 ? joined : png.data[0],
                      {room + stride, static_cast<size_t>(stride * png.size.height)})) {
    return Invalid("the pixel data doesn't inflate");
  }
  for (Coord y = 0; y < png.size.height; ++y) {
    if (rows[y][-1] > 4) return Invalid("a row has an unknown filter");
  }
  return rows;
}

Palette Greys(int depth) {
  Palette greys;
  const uint32_t step = 255 / ((1 << depth) - 1);
  for (uint32_t grey = 0; grey <= 255; grey += step) greys.Add(Rgba(grey, grey, grey));
  return greys;
}

void UnpackIndices(Rows<const uint8_t> rows, int depth, Surface<Index>& out) {
  if (depth == 8) return ActiveKernels().indices.copy(out.From({}), rows, out.size());
  for (Coord y = 0; y < out.height(); ++y) {
    // An odd width spills one index into the next row, which is written later, or into the slack.
    if (depth == 4) {
      ActiveKernels().unpack_nibbles(out.Row(y), rows[y], CeilDiv(out.width(), 2));
      continue;
    }
    for (Coord x = 0, bit = 0; x < out.width(); ++x, bit += depth) {
      out.Row(y)[x] = rows[y][bit >> 3] >> (8 - depth - (bit & 7)) & ((1 << depth) - 1);
    }
  }
}

// Indexed, or grey.
absl::Status ReadNarrowPng(const PngChunks& png, Image& out) {
  Buffer<uint8_t> room;
  room.Reserve(RowBytesOf(png) * (png.size.height + 1));
  ASSIGN_OR_RETURN(const Rows<uint8_t> rows, InflateRows(png, room.data()));
  Buffer<Color> scratch;
  ActiveKernels().unfilter(rows, {rows.stride - 1, png.size.height}, 1, scratch);
  if (png.color_type == kPngIndexed) {
    return ReadIndexed(png, out, [&](Surface<Index>& indices) {
      UnpackIndices(rows, png.depth, indices);
      return absl::OkStatus();
    });
  }
  if (png.depth == 1) {
    out.MakeOneBit(png.size).ReadRows(png.size, rows);
  } else {
    UnpackIndices(rows, png.depth, out.MakeIndexed(png.size, Greys(png.depth)));
  }
  return absl::OkStatus();
}

absl::StatusOr<PngChunks> ReadStillChunks(absl::string_view file, Fidelity fidelity,
                                          Coord longest_side) {
  ASSIGN_OR_RETURN(PngChunks png, ReadPngChunks(file, longest_side));
  if (png.animated && fidelity == Fidelity::kExact) {
    return Invalid("this is an animated PNG, and only its first picture would be checked");
  }
  if (png.is_followed_by_another && fidelity == Fidelity::kExact) return FollowedByAnother();
  return png;
}

}  // namespace

absl::Status PngReader::Start(absl::string_view file, Fidelity fidelity, Image& out,
                              Coord longest_side) {
  *this = {};
  ASSIGN_OR_RETURN(const PngChunks png, ReadStillChunks(file, fidelity, longest_side));
  // Where the fast path gives up, libpng has the last word.
  if (IsCommonKind(png) && ChannelsOf(png) == 1 && ReadNarrowPng(png, out).ok())
    return absl::OkStatus();
  if (IsCommonKind(png) && ChannelsOf(png) > 1) {
    // The samples lie just far enough ahead that no finished row overtakes one that is still
    // needed.
    const Coord stride = RowBytesOf(png);
    const Coord row_bytes = 4 * png.size.width;
    const Coord lead = row_bytes + std::max<Coord>(row_bytes - stride, 0) * png.size.height;
    uint8_t* const room = out.MakeColorWithRoom(png.size, lead + stride * (png.size.height + 1));
    if (const absl::StatusOr<Rows<uint8_t>> rows = InflateRows(png, room + lead); rows.ok()) {
      out_ = &out;
      rows_ = *rows;
      channels_ = ChannelsOf(png);
      return absl::OkStatus();
    }
  }
  return ReadAnyPng(file, png, fidelity, out);
}

bool PngReader::HasSamplesOf(const PngReader& other) const {
  return out_ != nullptr && other.out_ != nullptr && channels_ == other.channels_ &&
         out_->size() == other.out_->size() &&
         std::memcmp(rows_.first - 1, other.rows_.first - 1, rows_.stride * out_->size().height) ==
             0;
}

void PngReader::Finish() {
  if (out_ == nullptr) return;
  // A band is converted while it is still in the cache.
  constexpr Coord kBand = 16;
  const Size size = out_->size();
  Surface<Color>& colors = std::exchange(out_, nullptr)->MakeColor(size);
  Buffer<Color> scratch;
  for (Coord top = 0; top < size.height; top += kBand) {
    const Coord bottom = std::min(top + kBand, size.height);
    ActiveKernels().unfilter({rows_[top], rows_.stride}, {rows_.stride - 1, bottom - top},
                             channels_, scratch);
    for (Coord y = top; y < bottom; ++y)
      ActiveKernels().from_samples(colors.Row(y), rows_[y], size.width, channels_ == 4);
  }
}

absl::Status ReadPng(absl::string_view file, Fidelity fidelity, Image& out, Coord longest_side) {
  PngReader reader;
  RETURN_IF_ERROR(reader.Start(file, fidelity, out, longest_side));
  reader.Finish();
  return absl::OkStatus();
}

absl::Status ReadPngWithLibpng(absl::string_view file, Fidelity fidelity, Image& out) {
  ASSIGN_OR_RETURN(const PngChunks png, ReadStillChunks(file, fidelity, limits::kImageSide));
  return ReadAnyPng(file, png, fidelity, out);
}

}  // namespace frameproof
