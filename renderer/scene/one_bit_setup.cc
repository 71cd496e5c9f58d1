#include "renderer/scene/one_bit_setup.h"

#include "absl/strings/str_join.h"
#include "renderer/onebit/patterns.h"
#include "renderer/world/valley_palette.h"

namespace frameproof {
namespace {

absl::StatusOr<PatternMapDef::Role> ReadRole(const pb::PatternMap::Role& message) {
  PatternMapDef::Role role{
      .name = message.name(), .edge = message.edge(), .invert = message.invert()};
  ASSIGN_OR_RETURN(role.fg, AtField("fg", patterns::Parse(message.fg())));
  if (!message.bg().empty()) {
    ASSIGN_OR_RETURN(role.bg, AtField("bg", patterns::Parse(message.bg())));
  }
  return role;
}

absl::StatusOr<PatternMapDef> ReadPatternMap(const pb::PatternMap& message) {
  PatternMapDef def{.text = {message.text().begin(), message.text().end()}};
  for (int i = 0; i < message.roles_size(); ++i) {
    ASSIGN_OR_RETURN(def.roles.emplace_back(), In(Item("roles", i), ReadRole(message.roles(i))));
  }
  for (const pb::PatternMap::Group& group : message.distinct()) {
    def.distinct.emplace_back(group.roles().begin(), group.roles().end());
  }
  return def;
}

}  // namespace

std::vector<NamedColor> InkNames() {
  return {{"white", InkShades::kWhite},
          {"black", InkShades::kBlack},
          {"black_edged", InkShades::kBlackEdged},
          {"grey", InkShades::kGrey},
          {"dots", InkShades::kDots},
          {"diagonals", InkShades::kDiagonals},
          {"dashes", InkShades::kDashes},
          {"invert", InkShades::kInvert}};
}

absl::StatusOr<std::unique_ptr<const Shades>> ReadShades(const pb::Scene& scene,
                                                         std::span<const NamedColor> palette,
                                                         std::vector<std::string>& warnings) {
  if (scene.inks()) return std::make_unique<InkShades>();
  if (!scene.has_pattern_map()) {
    if (!scene.has_world()) return std::make_unique<PatternMap>();
    return std::make_unique<PatternMap>(valley::Patterns(), valley::NamedColors());
  }
  ASSIGN_OR_RETURN(const PatternMapDef def, In("pattern_map", ReadPatternMap(scene.pattern_map())));
  std::vector<NamedColor> roles(palette.begin(), palette.end());
  if (scene.has_world()) {
    for (const NamedColor& entry : valley::NamedColors()) {
      if (std::ranges::count(palette, entry.name, &NamedColor::name) == 0) roles.push_back(entry);
    }
  }
  const PatternMapProblems problems = Validate(def, roles);
  if (!problems.errors.empty())
    return InvalidField("pattern_map", absl::StrJoin(problems.errors, "; "));
  for (const std::string& warning : problems.warnings)
    warnings.push_back("pattern_map: " + warning);
  return std::make_unique<PatternMap>(def, roles);
}

}  // namespace frameproof
