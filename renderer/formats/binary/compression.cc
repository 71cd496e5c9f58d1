#include "renderer/formats/binary/compression.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "renderer/base/status.h"
#include "renderer/pixels/buffer.h"

namespace frameproof {
namespace {

using Compressor = std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>;
using Decompressor =
    std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>;

// The libraries' working memory is large, so each thread keeps its own.
libdeflate_decompressor* ThreadDecompressor() {
  thread_local const Decompressor kDecompressor(libdeflate_alloc_decompressor(),
                                                libdeflate_free_decompressor);
  return kDecompressor.get();
}

// Enough for either library.
size_t RoomFor(std::span<const uint8_t> data) {
  return libdeflate_zlib_compress_bound(nullptr, data.size()) + 1024;
}

size_t Deflate(int level, std::span<const uint8_t> data, std::span<uint8_t> out) {
  const Compressor compressor(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  return libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), out.data(),
                                  out.size());
}

// Codes that suit pixel art, two pixels to a byte: both halves are often equal, and short matches
// and the longest are the commonest.
isal_hufftables* PixelArtCodes() {
  static isal_hufftables codes = [] {
    const auto counts = std::make_unique<isal_huff_histogram>();
    for (int byte = 0; byte < 256; ++byte)
      counts->lit_len_histogram[byte] = byte % 17 == 0 ? 60 : 4;
    constexpr int kShortestMatch = 258;
    constexpr int kLongestMatch = 285;
    for (int code = kShortestMatch; code < kLongestMatch; ++code)
      counts->lit_len_histogram[code] = 1200 / (code - kShortestMatch + 2);
    counts->lit_len_histogram[kLongestMatch] = 100;
    std::ranges::fill(counts->dist_histogram, 1);
    isal_hufftables made;
    isal_create_hufftables(&made, counts.get());
    return made;
  }();
  return &codes;
}

size_t DeflateFastest(std::span<const uint8_t> data, std::span<uint8_t> out) {
  struct Memory {
    isal_zstream stream;
    uint8_t level[ISAL_DEF_LVL1_DEFAULT];
  };
  thread_local const auto kMemory = std::make_unique_for_overwrite<Memory>();
  isal_zstream& stream = kMemory->stream;
  isal_deflate_stateless_init(&stream);
  stream.next_in = const_cast<uint8_t*>(data.data());
  stream.avail_in = data.size();
  stream.next_out = out.data();
  stream.avail_out = out.size();
  // Level 1 fits its codes to the data, which takes as long as compressing 6 KB.
  if (data.size() < (size_t{64} << 10)) {
    stream.hufftables = PixelArtCodes();
  } else {
    stream.level = 1;
    stream.level_buf = kMemory->level;
    stream.level_buf_size = sizeof(kMemory->level);
  }
  stream.end_of_stream = 1;
  stream.gzip_flag = IGZIP_ZLIB;
  // It fails only for want of room, which `out` has.
  return isal_deflate_stateless(&stream) == COMP_OK ? stream.total_out : Deflate(1, data, out);
}

template <typename Compress>
void Append(Compress compress, std::span<const uint8_t> data, std::string& out) {
  const size_t room = RoomFor(data);
  Buffer<uint8_t> stream;
  stream.Reserve(room);
  out.append(reinterpret_cast<const char*>(stream.data()),
             compress(data, std::span(stream.data(), room)));
}

}  // namespace

void AppendDeflatedQuickly(std::span<const uint8_t> data, std::string& out) {
  Append(DeflateFastest, data, out);
}

void AppendDeflated(std::span<const uint8_t> data, int level, std::string& out) {
  Append(std::bind_front(Deflate, level), data, out);
}

bool InflateExactly(absl::string_view stream, std::span<uint8_t> out) {
  size_t used = 0;
  return libdeflate_zlib_decompress_ex(ThreadDecompressor(), stream.data(), stream.size(),
                                       out.data(), out.size(), &used,
                                       nullptr) == LIBDEFLATE_SUCCESS &&
         used == stream.size();
}

bool UnzstdExactly(absl::string_view stream, std::span<uint8_t> out) {
  return ZSTD_decompress(out.data(), out.size(), stream.data(), stream.size()) == out.size();
}

absl::StatusOr<std::string> Gunzip(absl::string_view file, int64_t limit) {
  // The trailer's size can't be trusted and covers one member, so the room is found by doubling.
  std::string out(std::min<int64_t>(limit, 8 * std::ssize(file)), '\0');
  size_t filled = 0;
  do {
    size_t used = 0;
    size_t made = 0;
    const libdeflate_result result =
        libdeflate_gzip_decompress_ex(ThreadDecompressor(), file.data(), file.size(),
                                      out.data() + filled, out.size() - filled, &used, &made);
    if (result == LIBDEFLATE_SUCCESS) {
      file.remove_prefix(used);
      filled += made;
    } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      return Invalid("the gzip data is truncated or damaged");
    } else if (std::ssize(out) < limit) {
      out.resize(std::min<int64_t>(limit, 2 * std::ssize(out)));
    } else {
      return Invalid("the gzip data is damaged, or inflates past the limit of ", limit, " bytes");
    }
  } while (!file.empty());
  out.resize(filled);
  return out;
}

}  // namespace frameproof
