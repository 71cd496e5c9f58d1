#include "renderer/world/valley_palette.h"

#include "renderer/onebit/patterns.h"

namespace frameproof::valley {
namespace {

struct Role {
  const char* name;
  Color color;
  Pattern pattern;
};

constexpr Role kRoles[] = {
    {"ink", kInk, patterns::kBlack},        {"cream", kCream, patterns::kBlack},
    {"sky", kSky, patterns::kDots},         {"sun", kSun, patterns::kWhite},
    {"pond", kPond, ~patterns::kDots},      {"soil", kSoil, patterns::kBlack},
    {"ridge", kRidge, patterns::kDither50}, {"snow", kSnow, patterns::kWhite},
    {"mist", kMist, patterns::kWhite},      {"haze", kHaze, patterns::kDiagonalUp},
    {"meadow", kMeadow, patterns::kWhite},  {"grass", kGrass, patterns::kWhite},
    {"leaf", kLeaf, patterns::kDither50},   {"pine", kPine, patterns::kBlack},
    {"clay", kClay, patterns::kDots},       {"berry", kBerry, patterns::kDither50},
};

}  // namespace

std::vector<NamedColor> NamedColors() {
  std::vector<NamedColor> colors;
  for (const Role& role : kRoles) colors.push_back({role.name, role.color});
  return colors;
}

PatternMapDef Patterns() {
  PatternMapDef def{.distinct = {{"pond", "clay", "grass", "ridge"}}, .text = {"cream"}};
  for (const Role& role : kRoles) {
    const bool text = role.color == kCream;
    def.roles.push_back({role.name, role.pattern, text ? patterns::kWhite : role.pattern, text});
  }
  return def;
}

}  // namespace frameproof::valley
