#include "renderer/formats/fonts/playdate.h"

#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/find_file.h"
#include "renderer/formats/fonts/atlas.h"
#include "renderer/formats/picture_file.h"

namespace frameproof {
namespace {

constexpr auto kNowhere = absl::string_view::npos;
constexpr Coord kMaxSide = Font::kMaxGlyphSide;

// A glyph and its width, or a pair and its kerning.
struct Entry {
  std::u32string characters;
  Coord number = 0;
  // The blanks before the characters, and after them.
  absl::string_view indent;
  absl::string_view gap;
};

// Removes a character, "space" or U+XXXX from `text`. Gives kNotUtf8 if there is none.
char32_t TakeCharacter(absl::string_view& text) {
  if (absl::ConsumePrefix(&text, "space")) return ' ';
  if (text.size() < 6 || !absl::ConsumePrefix(&text, "U+")) return TakeCodePoint(text);
  const absl::string_view digits = text.substr(0, text.find_first_not_of("0123456789ABCDEFabcdef"));
  text.remove_prefix(digits.size());
  uint32_t value = 0;
  return absl::SimpleHexAtoi(digits, &value) && IsCodePoint(value) ? value : kNotUtf8;
}

std::optional<Entry> ParseEntry(absl::string_view line) {
  Entry entry;
  const size_t last_blank = line.find_last_of(" \t");
  if (last_blank == kNowhere || !absl::SimpleAtoi(line.substr(last_blank), &entry.number)) {
    return std::nullopt;
  }
  line = line.substr(0, last_blank + 1);
  size_t start = line.find_first_not_of(" \t");
  size_t end = line.find_last_not_of(" \t") + 1;
  if (start == kNowhere) {
    // The space may be written as itself.
    if (line[0] != ' ' || line.size() < 2) return std::nullopt;
    start = 0;
    end = 1;
  }
  entry.indent = line.substr(0, start);
  entry.gap = line.substr(end);
  for (absl::string_view label = line.substr(start, end - start); !label.empty();) {
    entry.characters += TakeCharacter(label);
    if (entry.characters.back() == kNotUtf8 || entry.characters.size() > 2) return std::nullopt;
  }
  return entry;
}

struct Setting {
  absl::string_view key;
  absl::string_view value;
};

std::optional<Setting> ParseSetting(absl::string_view line) {
  const size_t equals = line.find('=');
  const absl::string_view key = absl::StripAsciiWhitespace(line.substr(0, equals));
  const auto in_key = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  if (equals == kNowhere || key.empty() || !std::ranges::all_of(key, in_key)) return std::nullopt;
  return Setting{key, absl::StripAsciiWhitespace(line.substr(equals + 1))};
}

bool IsBlankOrComment(absl::string_view line) {
  return line.empty() || absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "--");
}

// What the text of a font says.
class Listing {
 public:
  struct Cell {
    char32_t character;
    Coord width;
    size_t line;
  };

  absl::Status AddLine(absl::string_view line, size_t number, Font& font) {
    // Entries come first, since "--" and "A=" can be kerning pairs.
    if (std::optional<Entry> entry = ParseEntry(line))
      return AddEntry(*std::move(entry), number, font);
    if (IsBlankOrComment(line)) return absl::OkStatus();
    if (const std::optional<Setting> setting = ParseSetting(line)) return Set(*setting, font);
    if (!IsUtf8(line)) return Invalid("this line is not UTF-8");
    return Invalid(
        "a line is key=value, a character and its width, or two characters and their kerning");
  }

  std::vector<Cell> cells;
  Size cell;
  std::optional<absl::string_view> data;
  std::optional<Coord> data_length;

 private:
  absl::Status AddEntry(Entry entry, size_t line, Font& font) {
    // A pair with a space in it looks like a glyph. It is told by naming a character again, with
    // a space that the glyphs' lines don't have.
    if (entry.characters.size() == 1 && listed_.contains(entry.characters[0])) {
      if (entry.indent == " " && indent_.empty()) {
        entry.characters = {U' ', entry.characters[0]};
      } else if (entry.gap.size() > 1 && entry.gap[0] == ' ' &&
                 (entry.gap != gap_ || entry.number < 0)) {
        entry.characters += U' ';
      }
    }
    if (entry.characters.size() == 2) {
      RETURN_IF_ERROR(CheckRange("the kerning", entry.number, -kMaxSide, kMaxSide));
      font.SetKerning(entry.characters[0], entry.characters[1], entry.number);
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(CheckRange("the glyph's width", entry.number, 0, kMaxSide));
    cells.push_back({entry.characters[0], entry.number, line});
    listed_.insert(entry.characters[0]);
    indent_ = entry.indent;
    gap_ = entry.gap;
    return absl::OkStatus();
  }

  absl::Status Set(const Setting& setting, Font& font) {
    const auto number = [&](Coord& out, Coord low, Coord high) {
      if (absl::SimpleAtoi(setting.value, &out)) return CheckRange(setting.key, out, low, high);
      return Invalid(setting.key, " is not a whole number");
    };
    if (setting.key == "tracking") return number(font.tracking, -kMaxSide, kMaxSide);
    if (setting.key == "width") return number(cell.width, 1, kMaxSide);
    if (setting.key == "height") return number(cell.height, 1, kMaxSide);
    if (setting.key == "datalen") return number(data_length.emplace(), 0, limits::kFileBytes);
    if (setting.key == "data") data = setting.value;
    return absl::OkStatus();
  }

  absl::flat_hash_set<uint32_t> listed_;
  // Of the last glyph's line.
  absl::string_view indent_;
  absl::string_view gap_;
};

struct Table {
  Surface<Color> colors;
  Size cell;
  // For errors.
  std::string name;
};

absl::StatusOr<Table> EmbeddedTable(const Listing& listing) {
  if (listing.data_length && *listing.data_length != std::ssize(*listing.data)) {
    return Invalid("datalen is ", *listing.data_length, ", but data has ", listing.data->size(),
                   " characters");
  }
  if (listing.cell.area() == 0)
    return Invalid("embedded data needs width= and height= for its cells");
  std::string png;
  if (!absl::Base64Unescape(*listing.data, &png)) return Invalid("data is not base64");
  Image image;
  RETURN_IF_ERROR(At("data", ReadPng(png, Fidelity::kNearest, image)));
  return Table{ColorsOf(image), listing.cell, "data"};
}

// The W and H of NAME-table-W-H.png.
std::optional<Size> CellInName(absl::string_view name) {
  const std::vector<absl::string_view> parts = absl::StrSplit(name.substr(0, name.rfind('.')), '-');
  Size cell;
  if (parts.size() < 4 || parts.end()[-3] != "table" ||
      !absl::SimpleAtoi(parts.end()[-2], &cell.width) ||
      !absl::SimpleAtoi(parts.back(), &cell.height)) {
    return std::nullopt;
  }
  return cell;
}

absl::StatusOr<Table> LoadTable(const std::string& name, const Listing& listing, std::string image,
                                const FileReader& read) {
  if (image.empty() && listing.data) return EmbeddedTable(listing);
  if (image.empty()) {
    absl::string_view stem = name;
    for (const absl::string_view suffix : {".gz", ".fnt"}) {
      if (absl::EndsWithIgnoreCase(stem, suffix)) stem.remove_suffix(suffix.size());
    }
    ASSIGN_OR_RETURN(image, At("it embeds no picture, so it needs a table image",
                               FindFile(absl::StrCat(stem, "-table-*.png"), read)));
  }
  const Size cell = CellInName(image).value_or(listing.cell);
  if (cell.width == 0 || cell.height == 0) {
    return Invalid(image,
                   ": the size of its cells is unknown; name it NAME-table-W-H.png, or give the "
                   "font width= and height=");
  }
  ASSIGN_OR_RETURN(Surface<Color> colors, LoadPicture(image, read));
  return Table{std::move(colors), cell, std::move(image)};
}

// The format has no baseline outside its editors' comments, so a flat-footed glyph gives it.
Coord BaselineOf(const Font& font) {
  for (const char32_t character : {U'H', U'A', U'x', U'1'}) {
    const Glyph* glyph = font.Find(character);
    if (glyph != nullptr && glyph->inked) return font.InkBounds(*glyph).bottom();
  }
  return font.line_height;
}

}  // namespace

bool IsPlaydateFont(absl::string_view file) {
  for (const absl::string_view line : TextLines(file)) {
    if (!IsBlankOrComment(line)) return ParseEntry(line) || ParseSetting(line);
  }
  return false;
}

absl::StatusOr<Font> ReadPlaydateFont(const std::string& name, absl::string_view file,
                                      const std::string& image, const FileReader& read) {
  Font font;
  font.format = std::string(kPlaydateFormat);
  font.tracking = 1;
  Listing listing;
  size_t number = 0;
  for (const absl::string_view line : TextLines(file)) {
    if (const absl::Status added = listing.AddLine(line, ++number, font); !added.ok()) {
      return At(absl::StrCat(name, ":", number), added);
    }
  }
  if (listing.cells.empty()) return Invalid(name, ": this Playdate font lists no glyphs");

  ASSIGN_OR_RETURN(Table table, At(name, LoadTable(name, listing, image, read)));
  const Size cell = table.cell;
  ASSIGN_OR_RETURN(const Size grid,
                   At(name, At(table.name, CountCells(table.colors.size(), cell, font.warning))));
  if (std::ssize(listing.cells) > grid.area()) {
    return Invalid(name, ":", listing.cells[grid.area()].line, ": the font lists ",
                   listing.cells.size(), " glyphs, and ", table.name, " has only ", grid.area(),
                   " cells");
  }
  const auto is_dark = [](Color color) { return Alpha(color) >= 128 && Luminance(color) < 128; };
  const std::span pixels(table.colors.Row(0), table.colors.size().area());
  const bool is_white =
      std::ranges::none_of(pixels, is_dark) && !std::ranges::all_of(pixels, IsOpaque);
  for (Coord index = 0; index < std::ssize(listing.cells); ++index) {
    const Listing::Cell& listed = listing.cells[index];
    const Point at{index % grid.width * cell.width, index / grid.width * cell.height};
    // The whole cell is kept: marks and italics have ink past their width.
    RETURN_IF_ERROR(At(name, font.AddGlyph({cell.width, cell.height, 0, 0, listed.width}, at)));
    font.InkPixels([&](Coord x, Coord y) {
      const Color color = table.colors.Row(at.y + y)[at.x + x];
      return is_white ? Alpha(color) >= 128 : is_dark(color);
    });
    font.MapNewest(listed.character);
  }
  font.line_height = cell.height;
  font.baseline = BaselineOf(font);
  font.picture.emplace(std::move(table.colors));
  return font;
}

}  // namespace frameproof
