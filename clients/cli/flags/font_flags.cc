#include "clients/cli/flags/font_flags.h"

#include "clients/cli/flags/flag_values.h"
#include "renderer/scene/assets.h"
#include "renderer/text/fonts/built_in.h"

namespace frameproof {

void AddFontFlags(Command command, FontFlags& flags) {
  command.Option("--cell", flags.cell, "WxH", "The cells of a grid atlas");
  command.Option("--first", flags.first, "N", "The code point of its first cell; 32 by default");
  command.Option("--key", flags.key, "RRGGBB", "Its background, if it is opaque");
  command.Option("--font-size", flags.size, "N", "Pixels to the em, for a TTF or OTF");
  command.Option("--image", flags.image, "FILE", "The picture of a BMFont or a Playdate font");
  command.Switch("--proportional", flags.proportional, "Narrow each glyph to its ink");
  command.Switch("--inked-space", flags.inked_space, "Its space is meant to have ink");
}

absl::StatusOr<std::string> AddFont(const FontFlags& flags,
                                    google::protobuf::RepeatedPtrField<pb::Font>& fonts) {
  std::string name = flags.font.empty() ? std::string(kDefaultFont) : flags.font;
  const bool built_in = BuiltInFont(name) != nullptr;
  if (built_in && (!flags.cell.empty() || flags.first || !flags.key.empty() || flags.size != 0 ||
                   !flags.image.empty())) {
    return Invalid("--cell, --first, --key, --font-size and --image are for a font's file");
  }
  if (built_in && !flags.proportional) return name;
  pb::Font& font = *fonts.Add();
  font.set_name(absl::StrCat("font ", fonts.size()));
  (built_in ? font.mutable_built_in() : font.mutable_file())->assign(name);
  font.set_key(ColorFlag(flags.key));
  font.set_size(flags.size);
  font.set_image(flags.image);
  font.set_proportional(flags.proportional);
  font.set_inked_space(flags.inked_space);
  if (flags.first) font.set_first(*flags.first);
  if (!flags.cell.empty()) RETURN_IF_ERROR(ParseFlag("--cell", flags.cell, font.mutable_cell()));
  return font.name();
}

}  // namespace frameproof
