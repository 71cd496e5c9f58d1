#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "renderer/text/font.h"

namespace frameproof {

// Includes both ends.
struct CodePointRange {
  char32_t first;
  char32_t last;

  friend bool operator==(CodePointRange, CodePointRange) = default;
};

struct FontInfo {
  std::string format;
  Coord line_height = 0;
  Coord baseline = 0;
  Coord tracking = 0;
  // Glyphs, whether or not a character leads to them.
  int64_t cells = 0;
  int64_t inked_cells = 0;
  int64_t characters = 0;
  int64_t kerning_pairs = 0;
  // Over the characters, without tracking.
  Coord min_advance = 0;
  Coord max_advance = 0;
  bool inked_space = false;
  // In order, and never adjacent.
  std::vector<CodePointRange> coverage;
};

FontInfo InfoOf(const Font& font);

}  // namespace frameproof
