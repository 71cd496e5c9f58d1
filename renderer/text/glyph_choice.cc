#include "renderer/text/glyph_choice.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "renderer/text/unicode.h"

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

  void Add(char32_t character) {
    if (const std::optional<ChosenGlyph> found = Find(fonts_, character)) {
      return chosen_.push_back(*found);
    }
    missing_.push_back(character);
    chosen_.push_back(Find(fonts_, '?').value_or(Gap(*fonts_[0], '?')));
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
  const Font& font = *fonts[0];
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next < end;) {
    const auto first = static_cast<uint8_t>(next[0]);
    const auto second = static_cast<uint8_t>(next + 1 < end ? next[1] : 0);
    if (first >= 0x80 || (second >= 0x80 && first >= ' ')) {
      absl::string_view rest(next, end - next);
      chooser.AddCluster(rest);
      next = rest.data();
      continue;
    }
    ++next;
    if (const Glyph* glyph = first >= ' ' ? font.Find(first) : nullptr) {
      chosen.push_back(Choice(font, *glyph, first));
    } else if (first != '\r' || second != '\n') {
      chooser.Add(first);
    }
  }
  std::ranges::sort(missing);
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
}

}  // namespace frameproof
