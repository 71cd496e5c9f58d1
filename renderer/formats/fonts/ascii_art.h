#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/text/font.h"

// Fonts drawn in text: "#" is ink and "." is not. All glyphs share one size. Errors start with
// "file:line:column: ".
namespace frameproof {

// Whether any line is only rows of glyphs, so that art with a slip in it is still taken for art.
bool IsAsciiArt(absl::string_view file);

// One file of blocks, with blank lines between them. A block is a line of labels, then the rows of
// that many glyphs side by side. A label is a character, U+XXXX or "space". Lines that start with
// "// " are comments.
absl::StatusOr<Font> ReadAsciiArt(absl::string_view name, absl::string_view file);

// Every character of the font in its common cell (see CellOf), as one file of blocks.
absl::StatusOr<std::string> WriteAsciiArt(const Font& font);

// One glyph's rows, in a file named by its decimal code point: "65" or "65.txt".
struct GlyphFile {
  std::string path;
  std::string content;
};
absl::StatusOr<Font> ReadAsciiArtFolder(std::span<const GlyphFile> files);

}  // namespace frameproof
