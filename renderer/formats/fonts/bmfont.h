#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "renderer/base/file_reader.h"
#include "renderer/formats/fonts/bmfont_records.h"
#include "renderer/text/font.h"

namespace frameproof {

// Reads AngelCode's BMFont and its pages, which become one picture, top to bottom. Ink is a
// page's alpha or, in an opaque page, its light pixels. Refuses fonts packed into separate
// channels, and distance fields. `image`, unless empty, takes the place of its first page. Errors
// name the file, and the line if there is one.
absl::StatusOr<Font> ReadBmFont(const std::string& name, absl::string_view file,
                                BmSpelling spelling, const std::string& image,
                                const FileReader& read);

}  // namespace frameproof
