#include "renderer/onebit/pattern_map.h"

#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "renderer/onebit/patterns.h"

namespace frameproof {
namespace {

using Role = PatternMapDef::Role;
using RolesByName = absl::flat_hash_map<absl::string_view, const Role*>;

RolesByName ByName(const PatternMapDef& def) {
  RolesByName roles;
  for (const Role& role : def.roles) roles.emplace(role.name, &role);
  return roles;
}

auto LookOf(const Role& role) {
  return std::tuple(role.fg, role.bg.value_or(role.fg), role.edge, role.invert);
}

class Validator {
 public:
  Validator(const PatternMapDef& def, std::span<const NamedColor> palette) : roles_(ByName(def)) {
    for (const NamedColor& entry : palette) in_palette_.insert(entry.name);
    CheckPalette(palette);
    for (const Role& role : def.roles) {
      if (Find("roles", role.name) != &role) Error("roles gives \"", role.name, "\" twice");
    }
    for (const std::vector<std::string>& group : def.distinct) CheckDistinct(group);
    for (const std::string& name : def.text) CheckText(name);
  }

  PatternMapProblems problems;

 private:
  template <typename... Parts>
  void Error(const Parts&... parts) {
    problems.errors.push_back(absl::StrCat(parts...));
  }

  const Role* Find(absl::string_view list, const std::string& name) {
    if (!in_palette_.contains(name))
      Error(list, " names \"", name, "\", which is not in the palette");
    const auto found = roles_.find(name);
    return found == roles_.end() ? nullptr : found->second;
  }

  void CheckPalette(std::span<const NamedColor> palette) {
    absl::flat_hash_map<Color, const Role*> first_of_color;
    for (const NamedColor& entry : palette) {
      const auto found = roles_.find(entry.name);
      if (found == roles_.end()) {
        Error("the palette's \"", entry.name, "\" has no patterns");
        continue;
      }
      const Role& first = *first_of_color.emplace(entry.color, found->second).first->second;
      if (LookOf(first) == LookOf(*found->second)) continue;
      Error("\"", first.name, "\" and \"", entry.name, "\" are both ", HexColor(entry.color),
            ", but differ in fg, bg, edge or invert");
    }
  }

  void CheckDistinct(const std::vector<std::string>& group) {
    if (group.size() < 2) Error("a distinct group needs at least two roles");
    absl::flat_hash_set<absl::string_view> seen;
    std::vector<const Role*> unlike;
    for (const std::string& name : group) {
      if (!seen.insert(name).second) {
        Error("a distinct group repeats \"", name, "\"");
      } else if (const Role* role = Find("distinct", name)) {
        const auto twin = std::ranges::find_if(unlike, [&](const Role* other) {
          return patterns::EqualUnderShift(other->fg, role->fg);
        });
        if (twin == unlike.end()) {
          unlike.push_back(role);
        } else {
          Error("\"", (*twin)->name, "\" and \"", name,
                "\" must be distinct, but their fg patterns are equal when shifted");
        }
      }
    }
  }

  void CheckText(const std::string& name) {
    const Role* role = Find("text", name);
    if (role == nullptr) return;
    if (role->invert) Error("the text role \"", name, "\" has invert");
    const bool solid = role->fg == patterns::kBlack || role->fg == patterns::kWhite;
    if (solid && role->bg == ~role->fg) return;
    problems.warnings.push_back(
        absl::StrCat("the text role \"", name, "\" is neither Black on White nor White on Black"));
  }

  RolesByName roles_;
  absl::flat_hash_set<absl::string_view> in_palette_;
};

}  // namespace

PatternMapProblems Validate(const PatternMapDef& def, std::span<const NamedColor> palette) {
  return Validator(def, palette).problems;
}

PatternMap::PatternMap(const PatternMapDef& def, std::span<const NamedColor> palette) {
  const RolesByName roles = ByName(def);
  for (const NamedColor& entry : palette) {
    const auto found = roles.find(entry.name);
    if (found == roles.end()) continue;
    const Role& role = *found->second;
    looks_.emplace(entry.color | kBlack,
                   Look{{role.fg, role.edge, role.invert}, role.bg.value_or(role.fg)});
  }
}

Shade PatternMap::Of(Color color, Use use) const {
  if (const auto found = looks_.find(color | kBlack); found != looks_.end()) {
    return use == Use::kBackground ? Shade{found->second.bg} : found->second.fg;
  }
  if (use != Use::kGlyph) return {patterns::Dithered(Luminance(color))};
  return {Luminance(color) >= 128 ? patterns::kWhite : patterns::kBlack};
}

Pattern PatternMap::OfPicture(Color color) const {
  const auto found = looks_.find(color | kBlack);
  return found == looks_.end() ? Shades::OfPicture(color) : found->second.fg.pattern;
}

}  // namespace frameproof
