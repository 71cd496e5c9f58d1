#include "renderer/formats/fonts/bdf.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/fonts/code_page.h"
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
    in_glyph_ |= absl::StartsWith(line, "STARTCHAR");
    return absl::OkStatus();
  }

  bool in_glyph() const { return in_glyph_; }
  int64_t glyphs() const { return glyphs_; }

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
    in_bitmap_ = in_glyph_ = false;
    ++glyphs_;
    const Coord rows = std::exchange(rows_, 0);
    if (rows == box_.height || box_.area() == 0) return absl::OkStatus();
    return Invalid("this glyph has ", rows, " rows, and its BBX gives ", box_.height);
  }

  Size box_;
  bool in_bitmap_ = false;
  Coord rows_ = 0;
  bool in_glyph_ = false;
  int64_t glyphs_ = 0;
};

// The lines before the first glyph. FreeType is stricter about them than generators are.
class Header {
 public:
  void AddLine(absl::string_view line) {
    const absl::string_view key = line.substr(0, line.find_first_of(" \t"));
    const absl::string_view value = absl::StripLeadingAsciiWhitespace(line.substr(key.size()));
    if (key == "STARTPROPERTIES" || key == "ENDPROPERTIES") {
      in_properties_ = key == "STARTPROPERTIES";
    } else if (in_properties_) {
      properties_[key] = value;
    } else if (key == "CHARS") {
      if (!absl::SimpleAtoi(value, &promised_glyphs_)) promised_glyphs_ = 0;
    } else {
      if (key == "FONT") name_ = value;
      absl::StrAppend(&lines_, line, "\n");
    }
  }

  int64_t promised_glyphs() const { return promised_glyphs_; }

  std::string Mended(int64_t glyphs) {
    // The last two parts of an X11 font's name are its encoding.
    const std::vector<absl::string_view> parts =
        absl::StrSplit(absl::StripSuffix(name_, "\""), '-');
    if (!properties_.contains("CHARSET_REGISTRY") && parts.size() > 2 &&
        FindX11CodePage(absl::StrCat(parts.end()[-2], parts.back()))) {
      properties_["CHARSET_REGISTRY"] = parts.end()[-2];
      properties_["CHARSET_ENCODING"] = parts.back();
    }
    // Without these, the font's bounding box gives the line.
    if (Property("FONT_ASCENT") == "0" && Property("FONT_DESCENT") == "0") {
      properties_.erase("FONT_ASCENT");
      properties_.erase("FONT_DESCENT");
    }
    std::string text =
        absl::StrCat(lines_, "STARTPROPERTIES ", properties_.size() + 1, "\nCOMMENT\n");
    for (const auto& [key, value] : properties_) absl::StrAppend(&text, key, " ", value, "\n");
    return absl::StrCat(text, "ENDPROPERTIES\nCHARS ", glyphs, "\n");
  }

 private:
  absl::string_view Property(absl::string_view key) const {
    return properties_.contains(key) ? properties_.at(key) : "";
  }

  std::string lines_;
  absl::string_view name_;
  bool in_properties_ = false;
  std::map<absl::string_view, absl::string_view> properties_;
  int64_t promised_glyphs_ = 0;
};

}  // namespace

bool IsBdf(absl::string_view file) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(WithoutByteOrderMark(file)),
                          "STARTFONT");
}

absl::StatusOr<std::string> CheckedBdf(absl::string_view name, absl::string_view file) {
  Header header;
  BitmapChecker checker;
  std::string glyphs;
  size_t number = 0;
  bool ended = false;
  for (absl::string_view line : TextLines(file)) {
    ++number;
    line = absl::StripLeadingAsciiWhitespace(line);
    ended = line == "ENDFONT";
    if (ended) break;
    if (line.empty() || absl::StartsWith(line, "COMMENT")) continue;
    if (glyphs.empty() && !absl::StartsWith(line, "STARTCHAR")) {
      header.AddLine(line);
      continue;
    }
    if (const absl::Status added = checker.AddLine(line); !added.ok()) {
      return At(absl::StrCat(name, ":", number), added);
    }
    absl::StrAppend(&glyphs, line, "\n");
  }
  if (checker.in_glyph() || (!ended && checker.glyphs() < header.promised_glyphs()))
    return Invalid(name, ":", number, ": the BDF is truncated after ", checker.glyphs(), " glyphs");
  if (checker.glyphs() == 0) return Invalid(name, ": there are no glyphs");
  return absl::StrCat(header.Mended(checker.glyphs()), glyphs, "ENDFONT\n");
}

}  // namespace frameproof
