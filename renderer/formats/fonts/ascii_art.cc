#include "renderer/formats/fonts/ascii_art.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/fonts/cell.h"

namespace frameproof {
namespace {

// A word of a file, and where it is.
struct Word {
  absl::string_view text;
  absl::string_view file;
  size_t line;
  size_t column;

  std::string Place(size_t offset = 0) const {
    return absl::StrCat(file, ":", line, ":", column + offset);
  }
};
using Line = std::vector<Word>;

// The file's words, line by line. Comments are left out, and blank lines are empty.
std::vector<Line> SplitWords(absl::string_view name, absl::string_view file) {
  std::vector<Line> lines;
  size_t number = 0;
  for (const absl::string_view text : TextLines(file)) {
    ++number;
    if (text == "//" || absl::StartsWith(text, "// ")) continue;
    Line& line = lines.emplace_back();
    const char* counted = text.data();
    size_t column = 1;
    for (const absl::string_view word :
         absl::StrSplit(text, absl::ByAnyChar(" \t"), absl::SkipEmpty())) {
      column += CountCodePoints({counted, static_cast<size_t>(word.data() - counted)});
      counted = word.data();
      line.push_back({word, name, number, column});
    }
  }
  return lines;
}

absl::StatusOr<char32_t> ParseLabel(const Word& label) {
  absl::string_view text = label.text;
  if (text == "space") return U' ';
  uint32_t value = 0;
  if (text.size() > 2 && absl::ConsumePrefix(&text, "U+")) {
    if (absl::SimpleHexAtoi(text, &value) && IsCodePoint(value)) return value;
  } else if (value = TakeCodePoint(text); text.empty() && value != kNotUtf8) {
    return value;
  }
  if (!IsUtf8(label.text))
    return Invalid(label.Place(), ": this is not UTF-8; save the file in that encoding");
  const bool has_accent = !text.empty() && (text[0] == '\xCC' || text[0] == '\xCD');
  return Invalid(label.Place(), ": a label is one character, U+XXXX or \"space\"",
                 has_accent ? "; this is a letter and a separate accent" : "");
}

// Gathers glyphs, holding each to the size of the first.
class GlyphCollector {
 public:
  absl::Status Add(char32_t character, const Word& label, std::vector<Word> rows) {
    if (rows.empty()) return Invalid(label.Place(), ": ", CodePointName(character), " has no rows");
    if (glyphs_.empty()) size_ = {std::ssize(rows[0].text), std::ssize(rows)};
    for (const Word& row : rows) RETURN_IF_ERROR(CheckRow(row));
    if (std::ssize(rows) != size_.height) {
      return Invalid(rows[std::min<size_t>(size_.height, rows.size() - 1)].Place(), ": ",
                     CodePointName(character), " has ", rows.size(),
                     " rows, and the first glyph has ", size_.height);
    }
    if (glyphs_.emplace(character, std::move(rows)).second) return absl::OkStatus();
    return Invalid(label.Place(), ": ", CodePointName(character), " is drawn twice");
  }

  absl::StatusOr<Font> Finish(absl::string_view name) const {
    if (glyphs_.empty()) return Invalid(name, ": there are no glyphs");
    Font font;
    font.format = "ASCII art";
    font.line_height = font.baseline = size_.height;
    for (const auto& glyph : glyphs_) {
      const std::vector<Word>& rows = glyph.second;
      RETURN_IF_ERROR(
          At(rows[0].Place(), font.AddGlyph({size_.width, size_.height, 0, 0, size_.width})));
      font.InkPixels([&](Coord x, Coord y) { return rows[y].text[x] == '#'; });
      font.MapNewest(glyph.first);
    }
    return font;
  }

 private:
  absl::Status CheckRow(const Word& row) const {
    if (const size_t stray = row.text.find_first_not_of("#."); stray != absl::string_view::npos) {
      return Invalid(row.Place(stray), ": a glyph's row holds only # and .");
    }
    if (std::ssize(row.text) == size_.width) return absl::OkStatus();
    return Invalid(row.Place(std::min<size_t>(size_.width, row.text.size())), ": this row has ",
                   row.text.size(), " columns, and the first glyph has ", size_.width);
  }

  Size size_;
  std::map<char32_t, std::vector<Word>> glyphs_;
};

// The rows of glyph number `index`, of `count` side by side.
absl::StatusOr<std::vector<Word>> ColumnOf(std::span<const Line> lines, size_t index,
                                           size_t count) {
  std::vector<Word> rows;
  for (const Line& line : lines) {
    if (line.empty()) continue;
    if (line.size() != count) {
      return Invalid(line[std::min(count, line.size() - 1)].Place(), ": this line has ",
                     line.size(), " glyph rows side by side, not ", count);
    }
    rows.push_back(line[index]);
  }
  return rows;
}

std::string LabelOf(char32_t character) {
  if (character == ' ') return "space";
  // Others may be invisible, or be changed by an editor.
  return character > ' ' && character <= '~' ? ToUtf8(character) : CodePointName(character);
}

void AppendBlock(const Font& font, const Rect& cell, std::span<const char32_t> characters,
                 std::string& out) {
  std::vector<std::string> lines(1 + cell.height);
  size_t column = 0;
  for (const char32_t character : characters) {
    for (std::string& line : lines) line.resize(column, ' ');
    lines[0] += LabelOf(character);
    for (std::string& row : std::span(lines).subspan(1)) row.append(cell.width, '.');
    ForEachInkPixel(font, *font.Find(character), -cell.origin(),
                    [&](Point at) { lines[1 + at.y][column + at.x] = '#'; });
    column = std::max(lines[0].size(), lines[1].size()) + 1;
  }
  for (const std::string& line : lines) absl::StrAppend(&out, line, "\n");
}

}  // namespace

bool IsAsciiArt(absl::string_view file) {
  return std::ranges::any_of(TextLines(file), [](absl::string_view line) {
    return !line.empty() && line.find_first_not_of("#. \t") == absl::string_view::npos;
  });
}

absl::StatusOr<std::string> WriteAsciiArt(const Font& font) {
  constexpr Coord kLineLength = 100;
  constexpr Coord kUsualLabel = 6;
  const Rect cell = CellAroundPen(font);
  RETURN_IF_ERROR(CheckCell(cell.size()));
  const std::vector<char32_t> characters = font.Characters();
  if (characters.empty()) return Invalid("the font has no characters");
  const size_t across = std::max<Coord>(1, kLineLength / (std::max(cell.width, kUsualLabel) + 1));
  std::string art;
  for (size_t i = 0; i < characters.size(); i += across) {
    if (i > 0) art += '\n';
    AppendBlock(font, cell,
                std::span(characters).subspan(i, std::min(across, characters.size() - i)), art);
    if (std::ssize(art) > limits::kFileBytes) {
      return Invalid("the ASCII art is past the limit of ", limits::kFileBytes, " bytes");
    }
  }
  return art;
}

absl::StatusOr<Font> ReadAsciiArt(absl::string_view name, absl::string_view file) {
  const std::vector<Line> lines = SplitWords(name, file);
  GlyphCollector glyphs;
  for (auto labels = lines.begin(); labels != lines.end();) {
    const auto end =
        std::find_if(labels, lines.end(), [](const Line& line) { return line.empty(); });
    for (size_t i = 0; i < labels->size(); ++i) {
      ASSIGN_OR_RETURN(const char32_t character, ParseLabel((*labels)[i]));
      ASSIGN_OR_RETURN(std::vector<Word> rows, ColumnOf({labels + 1, end}, i, labels->size()));
      RETURN_IF_ERROR(glyphs.Add(character, (*labels)[i], std::move(rows)));
    }
    labels = end == labels ? end + 1 : end;
  }
  return glyphs.Finish(name);
}

absl::StatusOr<Font> ReadAsciiArtFolder(std::span<const GlyphFile> files) {
  GlyphCollector glyphs;
  for (const GlyphFile& file : files) {
    const std::string name = absl::AsciiStrToLower(file.path.substr(file.path.rfind('/') + 1));
    uint32_t character = 0;
    if (!absl::SimpleAtoi(absl::StripSuffix(name, ".txt"), &character) || !IsCodePoint(character)) {
      return Invalid(file.path,
                     ": a glyph's file is named by its decimal code point, as 65 or 65.txt");
    }
    ASSIGN_OR_RETURN(std::vector<Word> rows, ColumnOf(SplitWords(file.path, file.content), 0, 1));
    RETURN_IF_ERROR(glyphs.Add(character, {"", file.path, 1, 1}, std::move(rows)));
  }
  return glyphs.Finish("the folder");
}

}  // namespace frameproof
