#include "renderer/formats/fonts/bdf.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/text/font.h"

namespace frameproof {
namespace {

class BitmapChecker {
 public:
  absl::Status AddLine(absl::string_view line) {
    if (line == "ENDCHAR") return EndGlyph();
    if (in_bitmap_) return AddRow(line);
    if (absl::StartsWith(line, "BBX")) return SetBox(line);
    in_bitmap_ = line == "BITMAP";
    ended_ |= line == "ENDFONT";
    return absl::OkStatus();
  }

  bool ended() const { return ended_; }

 private:
  absl::Status SetBox(absl::string_view line) {
    const std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (words.size() != 5 || !absl::SimpleAtoi(words[1], &box_.width) ||
        !absl::SimpleAtoi(words[2], &box_.height)) {
      return Invalid("BBX takes a width, a height and two offsets");
    }
    RETURN_IF_ERROR(CheckRange("a glyph's width", box_.width, 0, Font::kMaxGlyphSide));
    return CheckRange("a glyph's height", box_.height, 0, Font::kMaxGlyphSide);
  }

  absl::Status AddRow(absl::string_view line) {
    ++rows_;
    const Coord digits = CeilDiv(box_.width, 4);
    if (std::ssize(line) >= digits && std::ranges::all_of(line, absl::ascii_isxdigit))
      return absl::OkStatus();
    return Invalid("a row of ", box_.width, " pixels takes at least ", digits,
                   " hexadecimal digits, and nothing else");
  }

  absl::Status EndGlyph() {
    in_bitmap_ = false;
    const Coord rows = std::exchange(rows_, 0);
    if (rows == box_.height || box_.area() == 0) return absl::OkStatus();
    return Invalid("this glyph has ", rows, " rows, and its BBX gives ", box_.height);
  }

  Size box_;
  bool in_bitmap_ = false;
  Coord rows_ = 0;
  bool ended_ = false;
};

}  // namespace

bool IsBdf(absl::string_view file) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(WithoutByteOrderMark(file)),
                          "STARTFONT");
}

absl::StatusOr<std::string> CheckedBdf(absl::string_view name, absl::string_view file) {
  BitmapChecker checker;
  std::string plain;
  size_t number = 0;
  for (absl::string_view line : TextLines(file)) {
    ++number;
    line = absl::StripLeadingAsciiWhitespace(line);
    if (line.empty() || absl::StartsWith(line, "COMMENT")) continue;
    if (const absl::Status added = checker.AddLine(line); !added.ok()) {
      return At(absl::StrCat(name, ":", number), added);
    }
    absl::StrAppend(&plain, line, "\n");
  }
  if (!checker.ended())
    return Invalid(name, ":", number, ": the BDF is truncated: it has no ENDFONT");
  return plain;
}

}  // namespace frameproof
