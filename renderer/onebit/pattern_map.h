#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer/onebit/shades.h"

namespace frameproof {

struct NamedColor {
  std::string name;
  Color color = kClear;
};

// Says how each of a palette's roles looks in one bit.
struct PatternMapDef {
  struct Role {
    std::string name;
    Pattern fg;
    std::optional<Pattern> bg;
    bool edge = false;
    bool invert = false;
  };

  std::vector<Role> roles;
  // Groups of roles whose foregrounds must be told apart.
  std::vector<std::vector<std::string>> distinct;
  // Roles that text is drawn in.
  std::vector<std::string> text;
};

struct PatternMapProblems {
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
};

// Finds every problem, not just the first.
PatternMapProblems Validate(const PatternMapDef& def, std::span<const NamedColor> palette);

// Shades by exact colour. A colour without a role is dithered, or as a glyph is black or white;
// so an empty map is the default look.
class PatternMap final : public Shades {
 public:
  PatternMap() = default;
  // Among roles of one colour, the palette's first wins.
  PatternMap(const PatternMapDef& def, std::span<const NamedColor> palette);

  Shade Of(Color color, Use use) const override;
  Pattern OfPicture(Color color) const override;

 private:
  struct Look {
    Shade fg;
    Pattern bg;
  };

  absl::flat_hash_map<Color, Look> looks_;
};

}  // namespace frameproof
