#include "renderer/formats/fonts/bmfont.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/numbers.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/fonts/code_page.h"
#include "renderer/formats/png/png_reader.h"

namespace frameproof {
namespace {

constexpr Coord kMaxSide = Font::kMaxGlyphSide;
constexpr Coord kMaxPages = 256;

// What a channel of the pages holds. The two other values are constants.
enum Content : uint8_t { kGlyph = 0, kOutline = 1, kGlyphAndOutline = 2, kLastContent = 4 };

absl::StatusOr<Coord> Number(const BmRecord& record, absl::string_view key, Coord low, Coord high,
                             std::optional<Coord> if_absent = std::nullopt) {
  const std::string* text = record.Find(key);
  if (text == nullptr && if_absent) return *if_absent;
  if (text == nullptr) return Invalid(record.tag, " has no ", key);
  Coord value = 0;
  if (!absl::SimpleAtoi(*text, &value))
    return Invalid(key, ": \"", *text, "\" is not a whole number");
  RETURN_IF_ERROR(CheckRange(key, value, low, high));
  return value;
}

// A pixel is ink if it is opaque enough, and the channel at `shift` is at least `least`.
struct InkRule {
  int shift = 24;
  uint32_t least = 128;

  bool Holds(Color color) const { return Alpha(color) >= 128 && (color >> shift & 0xFF) >= least; }
};

// Takes records in the order that every tool writes them: info, common, pages, then the rest.
class Builder {
 public:
  Builder(const std::string& name, const FileReader& read) : name_(name), read_(read) {}

  absl::Status Add(const BmRecord& record) {
    if (record.tag == "info") return AddInfo(record);
    if (record.tag == "common") return AddCommon(record);
    if (record.tag == "page") return AddPage(record);
    if (record.tag == "char") return AddChar(record);
    if (record.tag == "kerning") return AddKerning(record);
    if (record.tag == "chars") {
      ASSIGN_OR_RETURN(promised_chars_, Number(record, "count", -1, limits::kFileBytes, 0));
    }
    if (record.tag == "distanceField") {
      return Invalid("distance field fonts are not read; export a plain bitmap font");
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Font> Finish() && {
    if (chars_ == 0) return Invalid("there is no char record");
    if (chars_ < promised_chars_) {
      return Invalid("it is truncated: chars count is ", promised_chars_, ", and ", chars_,
                     " follow");
    }
    if (picture_.height() > 0) font_.picture.emplace(std::move(picture_));
    return std::move(font_);
  }

 private:
  absl::Status AddInfo(const BmRecord& record) {
    ASSIGN_OR_RETURN(const Coord outline, Number(record, "outline", 0, kMaxSide, 0));
    has_outline_ = outline > 0;
    ASSIGN_OR_RETURN(const Coord unicode, Number(record, "unicode", 0, 1, 1));
    // Tools that write unicode=0 and name no charset mean Unicode all the same.
    const std::string* charset = record.Find("charset");
    if (unicode == 1 || charset == nullptr) return absl::OkStatus();
    charset_ = *charset;
    if (charset_ == "SYMBOL" || charset_ == "2") {
      return Invalid("the charset SYMBOL has no known characters; export the font as Unicode");
    }
    if (charset_ == "ANSI" || charset_ == "0") code_page_ = FindCodePage("CP1252");
    return absl::OkStatus();
  }

  absl::Status AddCommon(const BmRecord& record) {
    if (!page_rules_.empty()) return Invalid("there is a second common record");
    ASSIGN_OR_RETURN(font_.line_height, Number(record, "lineHeight", 1, kMaxSide));
    ASSIGN_OR_RETURN(font_.baseline,
                     Number(record, "base", -kMaxSide, kMaxSide, font_.line_height));
    ASSIGN_OR_RETURN(page_size_.width, Number(record, "scaleW", 0, limits::kImageSide, 0));
    ASSIGN_OR_RETURN(page_size_.height, Number(record, "scaleH", 0, limits::kImageSide, 0));
    ASSIGN_OR_RETURN(const Coord packed, Number(record, "packed", 0, 255, 0));
    if (packed != 0) {
      return Invalid(
          "packed=1 puts glyphs in separate colour channels, which is not read; export the font "
          "without packing");
    }
    ASSIGN_OR_RETURN(const Coord pages, Number(record, "pages", 1, kMaxPages, 1));
    page_rules_.resize(pages);
    return has_outline_ ? FindGlyphChannel(record) : absl::OkStatus();
  }

  // With an outline, alpha may cover more than the glyph.
  absl::Status FindGlyphChannel(const BmRecord& common) {
    constexpr std::array<std::pair<absl::string_view, int>, 4> kChannels = {
        {{"alphaChnl", 24}, {"redChnl", 16}, {"greenChnl", 8}, {"blueChnl", 0}}};
    for (const auto& [key, shift] : kChannels) {
      ASSIGN_OR_RETURN(const Coord content, Number(common, key, 0, kLastContent, kGlyph));
      if (content != kGlyph && content != kGlyphAndOutline) continue;
      // A channel that holds both gives the lower half of its range to the outline.
      rule_ = {shift, content == kGlyph ? 128U : 192U};
      return absl::OkStatus();
    }
    return Invalid("none of alphaChnl, redChnl, greenChnl and blueChnl holds the glyphs");
  }

  absl::Status AddPage(const BmRecord& record) {
    if (page_rules_.empty()) return Invalid("a page comes before the common record");
    ASSIGN_OR_RETURN(const Coord id, Number(record, "id", 0, std::ssize(page_rules_) - 1));
    if (page_rules_[id]) return Invalid("page ", id, " is listed twice");
    const std::string* file = record.Find("file");
    if (file == nullptr || file->empty()) return Invalid("page has no file");
    const std::string name = ResolveName(name_, *file);
    ASSIGN_OR_RETURN(Surface<Color> colors, LoadPicture(name, read_));
    if (page_size_.area() == 0) page_size_ = colors.size();
    if (colors.size() != page_size_) {
      return Invalid(name, " is ", colors.width(), "x", colors.height(),
                     ", but the font's pages are ", page_size_.width, "x", page_size_.height);
    }
    if (picture_.height() == 0) RETURN_IF_ERROR(MakePicture());

    const std::span pixels(colors.Row(0), page_size_.area());
    InkRule& rule = page_rules_[id].emplace(rule_);
    if (std::ranges::all_of(pixels, IsOpaque)) {
      // An 8-bit page is its alpha channel as greys, on black.
      if (rule.shift == 24) rule.shift = 8;
      std::ranges::replace(pixels, kBlack, kClear);
    }
    std::ranges::copy(pixels, picture_.Row(id * page_size_.height));
    return absl::OkStatus();
  }

  absl::Status MakePicture() {
    const Size size{page_size_.width, page_size_.height * std::ssize(page_rules_)};
    RETURN_IF_ERROR(CheckRange("the pixels of all pages", size.area(), 1, limits::kImagePixels));
    picture_.Resize(size);
    std::fill_n(picture_.Row(0), size.area(), kClear);
    return absl::OkStatus();
  }

  // kNotUtf8 for an id that is no character, such as -1 for the tool's own "missing" glyph.
  absl::StatusOr<char32_t> Character(const BmRecord& record, absl::string_view key) const {
    ASSIGN_OR_RETURN(const Coord id, Number(record, key, -1, 0x10FFFF));
    if (!IsCodePoint(id)) return kNotUtf8;
    if (id < 128 || charset_.empty()) return static_cast<char32_t>(id);
    if (code_page_) return id < 256 ? (*code_page_)[id] : static_cast<char32_t>(id);
    return Invalid(key, " ", id, " is in the charset ", charset_,
                   ", which is not read past ASCII; export the font as Unicode");
  }

  absl::Status AddChar(const BmRecord& record) {
    ++chars_;
    ASSIGN_OR_RETURN(const char32_t character, Character(record, "id"));
    GlyphMetrics metrics;
    ASSIGN_OR_RETURN(metrics.width, Number(record, "width", 0, kMaxSide));
    ASSIGN_OR_RETURN(metrics.height, Number(record, "height", 0, kMaxSide));
    ASSIGN_OR_RETURN(metrics.left, Number(record, "xoffset", -kMaxSide, kMaxSide));
    ASSIGN_OR_RETURN(metrics.top, Number(record, "yoffset", -kMaxSide, kMaxSide));
    ASSIGN_OR_RETURN(metrics.advance, Number(record, "xadvance", -kMaxSide, kMaxSide));
    const bool empty = metrics.width == 0 || metrics.height == 0;
    RETURN_IF_ERROR(empty ? font_.AddGlyph({.advance = metrics.advance})
                          : CutGlyph(record, metrics));
    if (character != kNotUtf8) font_.MapNewest(character);
    return absl::OkStatus();
  }

  absl::Status CutGlyph(const BmRecord& record, const GlyphMetrics& metrics) {
    ASSIGN_OR_RETURN(const Coord page, Number(record, "page", 0, kMaxPages, 0));
    if (page >= std::ssize(page_rules_) || !page_rules_[page]) {
      return Invalid("page ", page, " is not listed before this char");
    }
    Point at;
    ASSIGN_OR_RETURN(at.x, Number(record, "x", 0, limits::kImageSide));
    ASSIGN_OR_RETURN(at.y, Number(record, "y", 0, limits::kImageSide));
    if (!Rect::Of(page_size_).Contains(Rect::Of(at, {metrics.width, metrics.height}))) {
      return Invalid("the ", metrics.width, "x", metrics.height, " glyph at (", at.x, ", ", at.y,
                     ") is outside its ", page_size_.width, "x", page_size_.height, " page");
    }
    at.y += page * page_size_.height;
    RETURN_IF_ERROR(font_.AddGlyph(metrics, at));
    const InkRule rule = *page_rules_[page];
    font_.InkPixels([&](Coord x, Coord y) { return rule.Holds(picture_.Row(at.y + y)[at.x + x]); });
    return absl::OkStatus();
  }

  absl::Status AddKerning(const BmRecord& record) {
    ASSIGN_OR_RETURN(const char32_t first, Character(record, "first"));
    ASSIGN_OR_RETURN(const char32_t second, Character(record, "second"));
    ASSIGN_OR_RETURN(const Coord amount, Number(record, "amount", -kMaxSide, kMaxSide));
    if (first != kNotUtf8 && second != kNotUtf8) font_.SetKerning(first, second, amount);
    return absl::OkStatus();
  }

  const std::string& name_;
  const FileReader& read_;
  Font font_;
  // Empty for Unicode.
  std::string charset_;
  std::optional<CodePage> code_page_;
  bool has_outline_ = false;
  InkRule rule_;
  Size page_size_;
  // One for each page, set once it is loaded.
  std::vector<std::optional<InkRule>> page_rules_;
  Surface<Color> picture_;
  Coord promised_chars_ = 0;
  Coord chars_ = 0;
};

}  // namespace

absl::StatusOr<Font> ReadBmFont(const std::string& name, absl::string_view file,
                                BmSpelling spelling, const FileReader& read) {
  Builder builder(name, read);
  RETURN_IF_ERROR(ForEachBmRecord(name, file, spelling,
                                  [&](const BmRecord& record) { return builder.Add(record); }));
  ASSIGN_OR_RETURN(Font font, At(name, std::move(builder).Finish()));
  if (font.line_height == 0) return Invalid(name, ": there is no common record");
  font.format = spelling == BmSpelling::kText  ? "BMFont text"
                : spelling == BmSpelling::kXml ? "BMFont XML"
                                               : "BMFont binary";
  return font;
}

}  // namespace frameproof
