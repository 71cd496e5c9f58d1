#include "renderer/formats/fonts/bmfont.h"

#include <algorithm>
#include <array>
#include <vector>

#include <cmath>
#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/find_file.h"
#include "renderer/formats/fonts/code_page.h"
#include "renderer/formats/picture_file.h"
#include "renderer/formats/sprites/gdx_atlas.h"
#include "renderer/pixels/geometry_words.h"

namespace frameproof {
namespace {

constexpr Coord kMaxSide = Font::kMaxGlyphSide;
constexpr Coord kMaxPages = 256;
// Exporters miscount their characters by a few, and let a glyph's padding pass the page's edge.
constexpr Coord kCountSlack = 3;
constexpr Coord kEdgeSlack = 8;

// What a channel of the pages holds. The two other values are constants.
enum Content : uint8_t { kGlyph = 0, kOutline = 1, kGlyphAndOutline = 2, kLastContent = 4 };

absl::StatusOr<Coord> Number(const BmRecord& record, absl::string_view key, Coord low, Coord high,
                             std::optional<Coord> if_absent = std::nullopt) {
  const std::string* text = record.Find(key);
  if (text == nullptr && if_absent) return *if_absent;
  if (text == nullptr) return Invalid(record.tag, " has no ", key);
  // Some exporters write fractions, and some put a comment after the last field.
  double value = 0;
  if (!absl::SimpleAtod(text->substr(0, text->find_first_of(" \t")), &value) ||
      !(std::abs(value) <= limits::kTick))
    return Invalid(key, ": \"", *text, "\" is not a number");
  RETURN_IF_ERROR(CheckRange(key, std::lround(value), low, high));
  return std::lround(value);
}

// A libGDX skin keeps a font's page as a region of its atlas, under the font's or the page's name.
absl::StatusOr<Surface<Color>> CutFromAtlas(const std::string& atlas, const std::string& font,
                                            const std::string& page, size_t id,
                                            const FileReader& read) {
  ASSIGN_OR_RETURN(const SpriteSheet sheet, LoadSpriteSheet(atlas, {}, "", read));
  for (const auto& [name, index] :
       {std::pair(ResolveName("", page), size_t{0}), std::pair(font, id)}) {
    const auto region = sheet.tags.find(std::filesystem::path(name).stem());
    if (region == sheet.tags.end() || index >= region->second.frames.size()) continue;
    const SpriteFrame& frame = sheet.frames[region->second.frames[index]];
    RETURN_IF_ERROR(CheckImageSize(frame.size.width, frame.size.height));
    Surface<Color> whole(frame.size);
    std::fill_n(whole.Row(0), frame.size.area(), kClear);
    const Rect kept =
        Intersection(Rect::Of(frame.offset, frame.source.size()), Rect::Of(frame.size));
    const Point from = kept.origin() - frame.offset + frame.source.origin();
    for (Coord y = 0; y < kept.height; ++y)
      std::copy_n(sheet.pixels.From(from)[y], kept.width, whole.From(kept.origin())[y]);
    return whole;
  }
  return Invalid(atlas, " has no region that is named for the font or its page");
}

// A pixel is ink if it is opaque enough, and the channel at `shift` is at least `least`.
struct InkRule {
  int shift = 24;
  uint32_t least = 128;

  bool Holds(Color color) const { return Alpha(color) >= 128 && (color >> shift & 0xFF) >= least; }
};

struct Page {
  size_t picture;
  // Its first row in the font's whole picture.
  Coord top;
  InkRule rule;
};

// Takes records in the order that every tool writes them: info, common, pages, then the rest.
class Builder {
 public:
  Builder(const std::string& name, const std::string& image, const FileReader& read)
      : name_(name), image_(image), read_(read) {}

  absl::Status Add(const BmRecord& record) {
    if (record.tag == "info") return AddInfo(record);
    if (record.tag == "common") return AddCommon(record);
    if (record.tag == "page") return AddPage(record);
    if (record.tag == "char") return AddChar(record);
    if (absl::StartsWith(record.tag, "kerning")) promised_chars_ = 0;
    if (record.tag == "chars") {
      ASSIGN_OR_RETURN(promised_chars_, Number(record, "count", -1, limits::kFileBytes, 0));
    }
    if (record.tag == "kerning") return AddKerning(record);
    if (record.tag == "distanceField") {
      return Invalid("distance field fonts are not read; export a plain bitmap font");
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Font> Finish() && {
    if (chars_ == 0) return Invalid("there is no char record");
    if (chars_ + kCountSlack < promised_chars_) {
      return Invalid("it is truncated: chars count is ", promised_chars_, ", and ", chars_,
                     " follow");
    }
    std::vector<Coord> tops;
    ASSIGN_OR_RETURN(Surface<Color> picture, Stacked(std::move(pictures_), tops));
    if (!tops.empty()) font_.picture.emplace(std::move(picture));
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
    if (page_count_ > 0) return Invalid("there is a second common record");
    ASSIGN_OR_RETURN(font_.line_height, Number(record, "lineHeight", 1, kMaxSide));
    ASSIGN_OR_RETURN(font_.baseline,
                     Number(record, "base", -kMaxSide, kMaxSide, font_.line_height));
    ASSIGN_OR_RETURN(const Coord packed, Number(record, "packed", 0, 255, 0));
    if (packed != 0) {
      return Invalid(
          "packed=1 puts glyphs in separate colour channels, which is not read; export the font "
          "without packing");
    }
    ASSIGN_OR_RETURN(const Coord pages, Number(record, "pages", 0, kMaxPages, 1));
    page_count_ = std::max<Coord>(pages, 1);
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

  bool IsAbsent(const std::string& file) const {
    return !FirstPresent(PlacesOfPicture(name_, file, page_count_ == 1), read_).ok();
  }

  absl::StatusOr<Surface<Color>> LoadPageOrRegion(const std::string& file, Coord id) const {
    if (IsGdxAtlas(image_)) return CutFromAtlas(image_, name_, file, id, read_);
    if (!image_.empty() && pages_.empty()) return LoadPicture(image_, read_);
    if (IsAbsent(file)) {
      const absl::StatusOr<std::string> atlas = FindFile(ResolveName(name_, "*.atlas"), read_);
      if (atlas.ok()) return CutFromAtlas(*atlas, name_, file, id, read_);
    }
    return LoadPage(name_, file, page_count_, "", read_);
  }

  // Engines go by the picture's own size, whatever scaleW and scaleH say.
  absl::Status AddPage(const BmRecord& record) {
    if (page_count_ == 0) return Invalid("a page comes before the common record");
    ASSIGN_OR_RETURN(const Coord id, Number(record, "id", 0, kMaxPages - 1, std::ssize(pages_)));
    if (pages_.contains(id)) return Invalid("page ", id, " is listed twice");
    page_count_ = std::max(page_count_, std::ssize(pages_) + 1);
    const std::string* file = record.Find("file");
    const std::string path = file != nullptr ? *file : "";
    // Phaser takes one picture, however many pages a font lists.
    if (!image_.empty() && !IsGdxAtlas(image_) && !pages_.empty() && IsAbsent(path)) {
      font_.warning = absl::StrCat("page ", id, " is missing, so its glyphs are left out");
      lost_pages_.insert(id);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(Surface<Color> colors, LoadPageOrRegion(path, id));
    Page& page = pages_[id] = {pictures_.size(), stack_.height, rule_};
    stack_ = {std::max(stack_.width, colors.width()), stack_.height + colors.height()};
    RETURN_IF_ERROR(CheckRange("the pixels of all pages", stack_.area(), 1, limits::kImagePixels));
    const std::span pixels(colors.Row(0), colors.size().area());
    if (std::ranges::all_of(pixels, IsOpaque)) {
      // An 8-bit page is its alpha channel as greys, on black.
      if (page.rule.shift == 24) page.rule.shift = 8;
      std::ranges::replace(pixels, kBlack, kClear);
    }
    pictures_.push_back(std::move(colors));
    return absl::OkStatus();
  }

  // kNotUtf8 for an id that is no character, such as -1 for the tool's own "missing" glyph.
  absl::StatusOr<char32_t> Character(const BmRecord& record, absl::string_view key) const {
    ASSIGN_OR_RETURN(const Coord id, Number(record, key, -1, 0x10FFFF));
    if (!IsCodePoint(id)) return kNotUtf8;
    if (id < 128 || charset_.empty()) return static_cast<char32_t>(id);
    if (code_page_)
      return id < std::ssize(*code_page_) ? (*code_page_)[id] : static_cast<char32_t>(id);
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
    if (lost_pages_.contains(Number(record, "page", 0, kMaxPages, 0).value_or(0)))
      return absl::OkStatus();
    const bool empty = metrics.width == 0 || metrics.height == 0;
    RETURN_IF_ERROR(empty ? font_.AddGlyph({.advance = metrics.advance})
                          : CutGlyph(record, metrics));
    if (character != kNotUtf8) font_.MapNewest(character);
    return absl::OkStatus();
  }

  absl::Status CutGlyph(const BmRecord& record, const GlyphMetrics& metrics) {
    ASSIGN_OR_RETURN(const Coord id, Number(record, "page", 0, kMaxPages, 0));
    // Phaser is given the picture apart, so its fonts may list no page.
    if (pages_.empty()) RETURN_IF_ERROR(AddPage({}));
    if (!pages_.contains(id)) return Invalid("page ", id, " is not listed before this char");
    const Page& page = pages_.at(id);
    const Surface<Color>& picture = pictures_[page.picture];
    Rect area{0, 0, metrics.width, metrics.height};
    ASSIGN_OR_RETURN(area.x, Number(record, "x", -kEdgeSlack, limits::kAssetSide));
    ASSIGN_OR_RETURN(area.y, Number(record, "y", -kEdgeSlack, limits::kAssetSide));
    const Rect cut = Intersection(area, Rect::Of(picture.size()));
    if (cut.empty() || !Rect::Of(picture.size()).Grown(kEdgeSlack).Contains(area)) {
      return Invalid("the ", Spelled(area.size()), " glyph at ", Spelled(area.origin()),
                     " is outside its ", Spelled(picture.size()), " page");
    }
    RETURN_IF_ERROR(font_.AddGlyph({cut.width, cut.height, metrics.left + cut.x - area.x,
                                    metrics.top + cut.y - area.y, metrics.advance},
                                   {cut.x, cut.y + page.top}));
    font_.InkPixels(
        [&](Coord x, Coord y) { return page.rule.Holds(picture.Row(cut.y + y)[cut.x + x]); });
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
  const std::string& image_;
  const FileReader& read_;
  Font font_;
  // Empty for Unicode.
  std::string charset_;
  std::optional<CodePage> code_page_;
  bool has_outline_ = false;
  InkRule rule_;
  Coord page_count_ = 0;
  std::map<Coord, Page> pages_;
  std::set<Coord> lost_pages_;
  std::vector<Surface<Color>> pictures_;
  // The size of the pictures, one below another.
  Size stack_;
  Coord promised_chars_ = 0;
  Coord chars_ = 0;
};

}  // namespace

absl::StatusOr<Font> ReadBmFont(const std::string& name, absl::string_view file,
                                BmSpelling spelling, const std::string& image,
                                const FileReader& read) {
  Builder builder(name, image, read);
  RETURN_IF_ERROR(ForEachBmRecord(name, file, spelling,
                                  [&](const BmRecord& record) { return builder.Add(record); }));
  ASSIGN_OR_RETURN(Font font, At(name, std::move(builder).Finish()));
  if (font.line_height == 0) return Invalid(name, ": there is no common record");
  font.format = spelling == BmSpelling::kText   ? "BMFont text"
                : spelling == BmSpelling::kJson ? "BMFont JSON"
                : spelling == BmSpelling::kXml  ? "BMFont XML"
                                                : "BMFont binary";
  return font;
}

}  // namespace frameproof
