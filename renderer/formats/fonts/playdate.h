#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "renderer/base/file_reader.h"
#include "renderer/text/font.h"

// The Playdate SDK's .fnt: a list of widths and kerning pairs, and a table of cells.
namespace frameproof {

inline constexpr absl::string_view kPlaydateFormat = "Playdate";

// True of some ASCII art too, so ask about that first.
bool IsPlaydateFont(absl::string_view file);

// The table is the file `image` unless that is empty, else the one embedded, else the
// NAME-table-W-H.png beside the font. Ink is its dark opaque pixels, or if it has none, its white
// ones. Errors name the file.
absl::StatusOr<Font> ReadPlaydateFont(const std::string& name, absl::string_view file,
                                      const std::string& image, const FileReader& read);

}  // namespace frameproof
