#include "clients/cli/files.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/scene_job.h"
#include "clients/cli/terminal.h"
#include "renderer/formats/png_reader.h"
#include "renderer/scene/assets.h"
#include "renderer/text/layout.h"

namespace frameproof {
namespace {

void PrintAsRows(const Image& image) {
  for (Coord y = 0; y < image.size().height; ++y) {
    std::string row;
    for (Coord x = 0; x < image.size().width; ++x) row += image.At({x, y}) == kClear ? '.' : '#';
    PrintLine(row);
  }
}

}  // namespace

Outcome RunText(const TextFlags& flags) {
  SceneJob source;
  pb::Scene& scene = *source.job.mutable_scene();
  scene.add_layers()->set_name("paper");
  pb::Text& text = *source.job.mutable_frames()->mutable_view()->add_text();
  text.set_text(flags.text);
  text.set_color(ColorFlag(flags.color));
  text.set_shadow(ColorFlag(flags.shadow));
  if (!flags.font.empty()) {
    pb::Font& font = *scene.add_fonts();
    font.set_name("font");
    font.set_file(flags.font);
    font.set_key(ColorFlag(flags.key));
    if (!flags.cell.empty()) RETURN_IF_ERROR(ParseFlag("--cell", flags.cell, font.mutable_cell()));
    if (flags.first) font.set_first(*flags.first);
    text.set_font(font.name());
  }
  ASSIGN_OR_RETURN(const Assets assets, Assets::Load(scene, ReadAsset));
  ASSIGN_OR_RETURN(const Font* font, assets.FindFont(text.font()));
  TextLayout layout;
  layout.Set(flags.text, {&font, 1}, {});
  if (layout.bounds().empty()) return Invalid("the text is empty");
  const Coord shadow = flags.shadow.empty() ? 0 : 1;
  Write(Size{layout.bounds().width + shadow, layout.bounds().height + shadow},
        scene.mutable_canvas());

  ASSIGN_OR_RETURN(const auto format,
                   flags.output.empty() ? pb::Output::PNG : FormatFor(flags.output));
  source.job.mutable_output()->set_format(format);
  source.job.mutable_output()->set_digest(flags.json);
  ASSIGN_OR_RETURN(pb::Frame frame, source.RunOne(flags.server));
  if (!flags.output.empty()) RETURN_IF_ERROR(WriteFile(flags.output, frame.data()));
  if (flags.json) {
    frame.clear_data();
    PrintRaw(ToJson(frame));
  } else if (flags.output.empty()) {
    Image image;
    RETURN_IF_ERROR(ReadPng(frame.data(), Fidelity::kExact, image));
    PrintAsRows(image);
  }
  return Exit::kHolds;
}

}  // namespace frameproof
