#include "clients/cli/commands/text.h"

#include "clients/cli/flags/flag_values.h"
#include "clients/cli/flags/font_flags.h"
#include "clients/cli/flags/scene_job.h"
#include "clients/cli/output/frame_format.h"
#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "renderer/base/words.h"
#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/frame_file.h"
#include "server/engine/jobs/unary.h"

namespace frameproof {
namespace {

struct TextFlags : CommonFlags, FontFlags {
  std::string text;
  std::vector<std::string> fallbacks;
  std::string color;
  std::string shadow;
  std::string outline;
  std::string background;
  int32_t padding = 0;
  bool own_colors = false;
  std::string tint;
  int32_t width = 0;
  int32_t height = 0;
  std::string align = "left";
  std::string vertical_align = "top";
  bool wrap = false;
  std::optional<int32_t> tab_size;
  int32_t tracking = 0;
  int32_t line_spacing = 0;
  int32_t scale = 1;
  int32_t wave = 0;
  int32_t tick = 0;
  std::string at;
  std::string target;
  bool measure = false;
  std::string output;
};

absl::StatusOr<pb::MeasureTextRequest> ReadText(const TextFlags& flags,
                                                const std::string& default_color) {
  pb::MeasureTextRequest request;
  pb::Text& text = *request.mutable_text();
  ASSIGN_OR_RETURN(*text.mutable_font(), AddFont(flags, *request.mutable_fonts()));
  for (const std::string& fallback : flags.fallbacks) {
    ASSIGN_OR_RETURN(
        *text.add_fallback_fonts(),
        AddFont({.font = fallback, .inked_space = flags.inked_space}, *request.mutable_fonts()));
  }
  text.set_text(flags.text);
  text.set_color(flags.color.empty() ? default_color : ColorFlag(flags.color));
  text.set_shadow(ColorFlag(flags.shadow));
  text.set_outline(ColorFlag(flags.outline));
  text.set_background(ColorFlag(flags.background));
  text.set_padding(flags.padding);
  text.set_own_colors(flags.own_colors);
  text.set_tint(ColorFlag(flags.tint));
  text.set_width(flags.width);
  text.set_height(flags.height);
  text.set_align(flags.align == "center"  ? pb::Text::CENTER
                 : flags.align == "right" ? pb::Text::RIGHT
                                          : pb::Text::LEFT);
  text.set_vertical_align(flags.vertical_align == "middle"   ? pb::Text::MIDDLE
                          : flags.vertical_align == "bottom" ? pb::Text::BOTTOM
                                                             : pb::Text::TOP);
  text.set_wrap(flags.wrap);
  if (flags.tab_size) text.set_tab_size(*flags.tab_size);
  text.set_tracking(flags.tracking);
  text.set_line_spacing(flags.line_spacing);
  text.set_scale(flags.scale);
  text.mutable_wave()->set_amplitude(flags.wave);
  return request;
}

Outcome TellMetrics(const TextFlags& flags, const pb::TextMetrics& metrics) {
  if (flags.json) {
    PrintRaw(ToJson(metrics));
  } else {
    Print(metrics.bounds().width(), "x", metrics.bounds().height(), ", ",
          Counted(metrics.lines(), "line"), metrics.fits() ? "" : "; it overflows its box");
  }
  return metrics.fits() && metrics.missing_characters().empty() ? Exit::kHolds : Exit::kDiffers;
}

// A PNG is just large enough for the text. The other formats have one size.
absl::Status LayOutPaper(const TextFlags& flags, const pb::TextMetrics& metrics, pb::Job& job) {
  const pb::Output::Format format = job.output().format();
  ASSIGN_OR_RETURN(const Rect extent, ReadRect(metrics.extent()));
  Rect paper = Union(extent, {0, 0, std::max(flags.width, 1), std::max(flags.height, 1)});
  if (format != pb::Output::PNG) {
    pb::Point at;
    if (!flags.at.empty()) RETURN_IF_ERROR(ParseFlag("--at", flags.at, &at));
    paper = Rect::Of({-Coord{at.x()}, -Coord{at.y()}},
                     format == pb::Output::NES_STRIP ? kNesStripSize : kPlaydateScreen);
    if (!extent.empty() && !paper.Contains(extent))
      PrintProblem("warning: the text runs off the edge");
  } else if (!flags.at.empty()) {
    return Invalid("--at: it is for a .bin or .strip; a PNG is the size of the text");
  }
  if (flags.text.empty()) return Invalid("the text is empty");
  Write(paper.size(), job.mutable_scene()->mutable_canvas());
  pb::Text& text = *job.mutable_frames()->mutable_view()->mutable_text(0);
  text.set_x(static_cast<int32_t>(-paper.x));
  text.set_y(static_cast<int32_t>(-paper.y));
  // On the NES a set bit is ink, and it is white.
  if (format == pb::Output::NES_STRIP)
    job.mutable_scene()->mutable_layers(0)->add_ops()->set_fill("#000000");
  return absl::OkStatus();
}

absl::Status PrintAsRows(const std::string& png, Color paper) {
  Image image;
  RETURN_IF_ERROR(ReadPng(png, Fidelity::kExact, image));
  for (Coord y = 0; y < image.size().height; ++y) {
    std::string row;
    for (Coord x = 0; x < image.size().width; ++x) row += image.At({x, y}) == paper ? '.' : '#';
    PrintLine(row);
  }
  return absl::OkStatus();
}

Outcome RunText(const TextFlags& flags) {
  ASSIGN_OR_RETURN(const auto format,
                   flags.output.empty() ? pb::Output::PNG : FormatFor(flags.output));
  const bool one_bit = flags.target.empty() ? format != pb::Output::PNG : flags.target == "one-bit";
  ASSIGN_OR_RETURN(const pb::MeasureTextRequest request,
                   ReadText(flags, format == pb::Output::NES_STRIP ? "#FFFFFF"
                                   : one_bit                       ? "#000000"
                                                                   : ""));
  SceneJob source{JobFor(request)};
  ASSIGN_OR_RETURN(const pb::Frame measured, source.RunOne(flags.server));
  if (flags.measure) return TellMetrics(flags, measured.texts(0));

  source.job.mutable_output()->set_format(format);
  source.job.mutable_output()->set_digest(flags.json);
  source.job.mutable_frames()->mutable_view()->set_tick(flags.tick);
  if (one_bit) source.job.mutable_frames()->mutable_view()->set_target(pb::ONE_BIT);
  RETURN_IF_ERROR(LayOutPaper(flags, measured.texts(0), source.job));
  ASSIGN_OR_RETURN(pb::Frame frame, source.RunOne(flags.server));
  if (!flags.output.empty()) RETURN_IF_ERROR(WriteOutput(flags.output, frame.data()));
  if (flags.json) {
    frame.clear_data();
    PrintRaw(ToJson(frame));
  } else if (flags.output.empty()) {
    RETURN_IF_ERROR(PrintAsRows(frame.data(), one_bit ? kWhite : kClear));
  }
  return Exit::kHolds;
}

}  // namespace

void AddTextCommand(Command program) {
  auto [command, flags] =
      program.Add("text", "Draw a string",
                  "frameproof text HELLO --font atlas.png --cell 6x8 -o hello.png", RunText);
  AddCommonFlags(command, flags);
  command.Option("string", flags.text, "", "The text").Required().Utf8();
  command.Option("--font", flags.font, "FILE",
                 "Any bitmap font, or the built-in 6x8 (the default) or 8x16");
  AddFontFlags(command, flags);
  command.Option("--fallback", flags.fallbacks, "FILE", "A font for the characters that it lacks");
  command.Option("--color", flags.color, "RRGGBB", "F5EBD7 by default, or black in one bit");
  command.Option("--shadow", flags.shadow, "RRGGBB", "Add a shadow");
  command.Option("--outline", flags.outline, "RRGGBB", "Add an outline");
  command.Option("--background", flags.background, "RRGGBB", "Fill the box");
  command.Option("--padding", flags.padding, "N", "And this much around it");
  command.Switch("--own-colors", flags.own_colors, "Keep the colours of the font's picture");
  command.Option("--tint", flags.tint, "RRGGBB", "Multiply those colours");
  command.Option("--width", flags.width, "N", "Of the box");
  command.Option("--height", flags.height, "N", "Of the box");
  command.Option("--align", flags.align, "", "Across the box").OneOf({"left", "center", "right"});
  command.Option("--vertical-align", flags.vertical_align, "", "Down the box")
      .OneOf({"top", "middle", "bottom"});
  command.Switch("--wrap", flags.wrap, "Break lines to the width");
  command.Option("--tab-size", flags.tab_size, "N", "In spaces; 3 by default");
  command.Option("--tracking", flags.tracking, "N", "Add this to each advance");
  command.Option("--line-spacing", flags.line_spacing, "N", "Add this to each line's height");
  command.Option("--scale", flags.scale, "N", "Enlarge the glyphs");
  command.Option("--wave", flags.wave, "N", "Bob the glyphs by this much");
  command.Option("--tick", flags.tick, "N", "The wave's moment");
  command.Option("--at", flags.at, "X,Y", "Where it goes in a .bin or .strip");
  command.Option("--target", flags.target, "", "Colour by default").OneOf({"color", "one-bit"});
  command.Switch("--measure", flags.measure,
                 "Only measure it. Exits 1 if it overflows or lacks a glyph");
  command.Option("-o,--output", flags.output, "FILE",
                 ".png, .bin, or .strip for the NES. Without it, rows of # and . are printed");
}

}  // namespace frameproof
