#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <libdeflate.h>

#include <map>
#include <string>
#include <vector>

#include "renderer/formats/fonts/cell.h"
#include "renderer/formats/fonts/font_file.h"
#include "renderer/pixels/testing.h"
#include "renderer/text/layout.h"

namespace frameproof::testing {

using Files = std::map<std::string, std::string>;
using Picture = std::vector<std::string>;

inline absl::StatusOr<Font> TryLoad(const std::string& name, const Files& files,
                                    const FontOptions& options = {}) {
  return LoadFont(name, options, [&](const std::string& wanted) -> absl::StatusOr<Bytes> {
    const auto found = files.find(wanted);
    if (found == files.end()) return absl::NotFoundError(wanted + ": no such file");
    return std::make_shared<const std::string>(found->second);
  });
}

// Fails the test, and gives an empty value, if there is an error.
template <typename T>
T Must(absl::StatusOr<T> result) {
  EXPECT_TRUE(result.ok()) << result.status();
  return result.ok() ? *std::move(result) : T();
}

template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return result.ok() ? "no error" : std::string(result.status().message());
}

// For a font that is one file, called "f".
inline Font Load(const std::string& file, const FontOptions& options = {}) {
  return Must(TryLoad("f", {{"f", file}}, options));
}
inline std::string Refusal(const std::string& file, const FontOptions& options = {}) {
  return ErrorOf(TryLoad("f", {{"f", file}}, options));
}

inline TextLayout LaidOut(const Font& font, absl::string_view text) {
  TextLayout layout;
  layout.Set(text, std::array{&font}, {});
  return layout;
}

// The text's ink within its bounds.
inline Picture Drawn(const Font& font, absl::string_view text) {
  const TextLayout layout = LaidOut(font, text);
  Bitmap ink(layout.bounds().size());
  for (const PlacedGlyph& placed : layout.glyphs()) {
    const Point pen{placed.x - placed.glyph->left, placed.y - placed.glyph->top};
    ForEachInkPixel(font, *placed.glyph, pen, [&](Point at) { ink.Set(at); });
  }
  return AsciiRows(ink);
}

inline std::string Gzipped(absl::string_view data) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
  std::string out(libdeflate_gzip_compress_bound(compressor, data.size()), '\0');
  out.resize(
      libdeflate_gzip_compress(compressor, data.data(), data.size(), out.data(), out.size()));
  libdeflate_free_compressor(compressor);
  return out;
}

// With a byte order mark, trailing spaces and CRLF.
inline std::string AsSavedOnWindows(absl::string_view text) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : text) saved += c == '\n' ? std::string("  \r\n") : std::string(1, c);
  return saved;
}

// Each value in `size` bytes, lowest first.
inline std::string Little(int size, std::initializer_list<int64_t> values) {
  std::string out;
  for (const int64_t value : values) {
    for (int i = 0; i < size; ++i) out += static_cast<char>(value >> (8 * i));
  }
  return out;
}

}  // namespace frameproof::testing
