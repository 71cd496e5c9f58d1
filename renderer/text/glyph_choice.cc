#include "renderer/text/glyph_choice.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/unicode.h"

namespace frameproof {
namespace {

constexpr char32_t kNoBreakSpace = 0xA0;
constexpr char32_t kReplacement = 0xFFFD;

ChosenGlyph Choice(const Font& font, const Glyph& glyph, char32_t character) {
  return {&font, &glyph, character, static_cast<int32_t>(glyph.advance + font.tracking)};
}

ChosenGlyph Gap(const Font& font, char32_t character) {
  return {&font, nullptr, character, static_cast<int32_t>(SpaceAdvance(font))};
}

std::optional<ChosenGlyph> Find(FontStack fonts, char32_t character) {
  if (character == '\n' || character == '\t') return Gap(*fonts[0], character);
  for (const Font* font : fonts) {
    if (const Glyph* glyph = font->Find(character)) return Choice(*font, *glyph, character);
    if (character == ' ' || character == kNoBreakSpace) return Gap(*font, character);
    if (font->has_lowercase()) continue;
    const auto capital = static_cast<char32_t>(utf8proc_toupper(static_cast<int32_t>(character)));
    if (const Glyph* glyph = font->Find(capital)) return Choice(*font, *glyph, capital);
  }
  return std::nullopt;
}

size_t CountPrintableAscii(absl::string_view text) {
  // Bytes past ASCII are negative.
  return std::ranges::find_if(text, [](int8_t byte) { return byte < ' '; }) - text.begin();
}

// One way to spell a cluster: a base character and its marks.
struct Spelling {
  static constexpr int kMostTyped = 16;
  // A character decomposes into at most four.
  std::array<int32_t, 4 * size_t{kMostTyped}> storage;
  utf8proc_ssize_t length = 0;

  std::span<const int32_t> characters() const { return std::span(storage).first(length); }
};

class Chooser {
 public:
  Chooser(FontStack fonts, std::vector<ChosenGlyph>& chosen, std::vector<char32_t>& missing)
      : fonts_(fonts), chosen_(chosen), missing_(missing) {}

  void Add(char32_t character) { chosen_.push_back(Choose(character)); }

  // The same as Add for each, but quicker.
  void AddAscii(absl::string_view text) {
    const Font& font = *fonts_[0];
    const size_t first = chosen_.size();
    chosen_.resize(first + text.size());
    ChosenGlyph* out = chosen_.data() + first;
    for (const char character : text) {
      const Glyph* glyph = font.Find(static_cast<uint8_t>(character));
      *out++ = glyph != nullptr ? Choice(font, *glyph, character) : Choose(character);
    }
  }

  // Takes one cluster from `text`, and adds the first spelling of it that the fonts have in full.
  void AddCluster(absl::string_view& text) {
    const absl::string_view start = text;
    const Spelling typed = TakeCluster(text);
    // A lone character is drawn as typed if it can be: a font's ohm need not be its omega.
    if (typed.length == 1 && AddIfWhole(typed)) return;
    Spelling decomposed;
    decomposed.length = utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(start.data()),
                                           text.data() - start.data(), decomposed.storage.data(),
                                           decomposed.storage.size(), UTF8PROC_DECOMPOSE);
    if (decomposed.length < 0) decomposed = typed;
    Spelling composed = decomposed;
    composed.length =
        utf8proc_normalize_utf32(composed.storage.data(), composed.length, UTF8PROC_COMPOSE);
    if (AddIfWhole(composed) || AddIfWhole(typed) || AddIfWhole(decomposed)) return;
    for (const int32_t character : (typed.length == 1 ? typed : composed).characters()) {
      Add(character);
    }
  }

 private:
  ChosenGlyph Choose(char32_t character) {
    if (const std::optional<ChosenGlyph> found = Find(fonts_, character)) return *found;
    missing_.push_back(character);
    return Find(fonts_, '?').value_or(Gap(*fonts_[0], '?'));
  }

  static Spelling TakeCluster(absl::string_view& text) {
    Spelling typed;
    int32_t state = 0;
    while (!text.empty() && typed.length < Spelling::kMostTyped) {
      absl::string_view rest = text;
      const char32_t taken = TakeCodePoint(rest);
      const auto next = static_cast<int32_t>(taken == kNotUtf8 ? kReplacement : taken);
      if (typed.length > 0 &&
          utf8proc_grapheme_break_stateful(typed.characters().back(), next, &state)) {
        break;
      }
      typed.storage[typed.length++] = next;
      text = rest;
    }
    return typed;
  }

  bool AddIfWhole(const Spelling& spelling) {
    const auto known = [&](int32_t character) { return Find(fonts_, character).has_value(); };
    if (!std::ranges::all_of(spelling.characters(), known)) return false;
    for (const int32_t character : spelling.characters()) Add(character);
    return true;
  }

  FontStack fonts_;
  std::vector<ChosenGlyph>& chosen_;
  std::vector<char32_t>& missing_;
};

}  // namespace

Coord SpaceAdvance(const Font& font) {
  for (const char32_t like : {U' ', U'0', U'A'}) {
    if (const Glyph* glyph = font.Find(like)) return glyph->advance + font.tracking;
  }
  return font.line_height / 2;
}

void ChooseGlyphs(absl::string_view text, FontStack fonts, std::vector<ChosenGlyph>& chosen,
                  std::vector<char32_t>& missing) {
  chosen.clear();
  missing.clear();
  Chooser chooser(fonts, chosen, missing);
  while (!text.empty()) {
    // A marked letter is a cluster, so the last one before any other script waits for its marks.
    size_t simple = CountPrintableAscii(text);
    if (simple > 0 && simple < text.size() && !absl::ascii_isascii(text[simple])) --simple;
    chooser.AddAscii(text.substr(0, simple));
    text.remove_prefix(simple);
    if (text.empty()) break;
    if (static_cast<uint8_t>(text[0]) >= ' ') {
      chooser.AddCluster(text);
      continue;
    }
    if (!absl::StartsWith(text, "\r\n")) chooser.Add(text[0]);
    text.remove_prefix(1);
  }
  std::ranges::sort(missing);
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
}

}  // namespace frameproof
