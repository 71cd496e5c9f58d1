#include "clients/cli/commands/font.h"

#include "absl/strings/str_join.h"
#include "clients/cli/flags/flag_values.h"
#include "clients/cli/flags/font_flags.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/job_paths.h"
#include "clients/files/local_files.h"
#include "clients/files/output_set.h"
#include "frameproof/v1/suite.pb.h"
#include "renderer/base/field_path.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "renderer/formats/fonts/ascii_art.h"
#include "renderer/formats/fonts/atlas.h"
#include "renderer/formats/fonts/cell.h"
#include "renderer/formats/fonts/font_info.h"
#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/fonts/psf.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/pixels/geometry_words.h"
#include "renderer/scene/assets.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

struct FontCommandFlags : FontFlags {
  std::string output;
  std::string range;
  std::string nes;
  bool json = false;
};

// Errors give a glyph's own file, line and column.
absl::StatusOr<Font> ReadFolder(const FontFlags& flags) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ListFiles(flags.font));
  std::vector<GlyphFile> files;
  for (const std::string& name : names) {
    const std::string path = fs::path(flags.font) / name;
    ASSIGN_OR_RETURN(const Bytes content, ReadFile(path));
    files.push_back({path, *content});
  }
  ASSIGN_OR_RETURN(Font font, ReadAsciiArtFolder(files));
  if (flags.proportional) font.MakeProportional();
  return font;
}

// Calls use(const Font&).
template <typename Use>
Outcome WithFont(const FontFlags& flags, Use use) {
  if (IsFolder(flags.font)) {
    ASSIGN_OR_RETURN(const Font font, ReadFolder(flags));
    RETURN_IF_ERROR(use(font));
    return Exit::kHolds;
  }
  pb::Scene scene;
  ASSIGN_OR_RETURN(const std::string name, AddFont(flags, *scene.mutable_fonts()));
  const absl::StatusOr<Assets> assets = Assets::Load(scene, ReadOrFindAsset);
  if (!assets.ok()) {
    const absl::Status error = OutOf("fonts[0]", assets.status()).value_or(assets.status());
    return OutOf("file", error).value_or(error);
  }
  for (const std::string& warning : assets->warnings) PrintProblem("warning: " + warning);
  ASSIGN_OR_RETURN(const Font* font, assets->FindFont(name));
  RETURN_IF_ERROR(use(*font));
  return Exit::kHolds;
}

pb::FontInfo MessageOf(const FontInfo& info) {
  pb::FontInfo message;
  message.set_format(info.format);
  message.set_line_height(info.line_height);
  message.set_baseline(info.baseline);
  message.set_tracking(info.tracking);
  message.set_cells(info.cells);
  message.set_inked_cells(info.inked_cells);
  message.set_characters(info.characters);
  message.set_kerning_pairs(info.kerning_pairs);
  message.set_min_advance(info.min_advance);
  message.set_max_advance(info.max_advance);
  message.set_inked_space(info.inked_space);
  for (const CodePointRange range : info.coverage) {
    message.add_coverage(CodePointName(range.first) +
                         (range.last > range.first ? "-" + CodePointName(range.last) : ""));
  }
  return message;
}

absl::Status ExportAtlas(const Font& font, const FontCommandFlags& flags) {
  std::vector<int32_t> range = {' ', 255};
  if (flags.range.empty()) {
    while (range[1] > range[0] && font.Find(range[1]) == nullptr) --range[1];
  } else {
    ASSIGN_OR_RETURN(range, ParseNumbers("--range", flags.range, "FIRST-LAST", '-'));
    RETURN_IF_ERROR(CheckRange("--range", range[1], range[0], 0x10FFFF));
  }
  ASSIGN_OR_RETURN(const Image atlas, WriteAtlas(font, range[0], range[1]));
  RETURN_IF_ERROR(WriteOutput(flags.output, WritePng(atlas, Effort::kSmall)));
  Print("wrote ", CodePointName(range[0]), " to ", CodePointName(range[1]),
        "; read it with --cell ", Spelled(CellOf(font)), " --first ", range[0]);
  return absl::OkStatus();
}

absl::Status ExportNes(const Font& font, const fs::path& folder) {
  ASSIGN_OR_RETURN(const NesFont nes, WriteNesFont(font));
  const std::map<std::string, std::string> tables = {
      {"tiles.chr", NesTileTable()}, {"glyphs.bin", nes.glyphs}, {"widths.bin", nes.widths}};
  ASSIGN_OR_RETURN(
      const std::unique_ptr<OutputSet> files,
      OutputSet::Open(LocalDisk(), FilesRead(), folder,
                      {.may_have = [&](const std::string& name) { return tables.contains(name); },
                       .list = ".frameproof-nes",
                       .keystone = "widths.bin"}));
  for (const auto& [name, bytes] : tables) RETURN_IF_ERROR(files->Add(name, bytes));
  return files->Commit();
}

Outcome RunFontCompile(const FontCommandFlags& flags) {
  return WithFont(flags, [&](const Font& font) {
    RETURN_IF_ERROR(At(flags.font, CheckFitsPsf2(font)));
    const FontInfo info = InfoOf(font);
    if (info.min_advance != info.max_advance || info.kerning_pairs > 0) {
      PrintProblem("warning: PSF2 gives every glyph one width, and has no kerning");
    }
    return WriteOutput(flags.output, WritePsf2(font));
  });
}

Outcome RunFontInfo(const FontCommandFlags& flags) {
  // An inked space is one of the things that it reports.
  FontFlags any_font = flags;
  any_font.inked_space = true;
  return WithFont(any_font, [&](const Font& font) {
    const pb::FontInfo info = MessageOf(InfoOf(font));
    if (flags.json) {
      PrintRaw(ToJson(info));
      return absl::OkStatus();
    }
    Print("format       ", info.format());
    Print("line height  ", info.line_height(), ", baseline ", info.baseline());
    Print("advance      ", info.min_advance(),
          info.max_advance() > info.min_advance() ? absl::StrCat(" to ", info.max_advance()) : "",
          ", tracking ", info.tracking(), ", ", Counted(info.kerning_pairs(), "kerning pair"));
    Print("cells        ", Grouped(info.cells()), ", ", Grouped(info.inked_cells()), " inked",
          info.inked_space() ? ", the space among them" : "");
    Print("characters   ", Grouped(info.characters()), ": ", absl::StrJoin(info.coverage(), " "));
    return absl::OkStatus();
  });
}

Outcome RunFontExport(const FontCommandFlags& flags) {
  return WithFont(flags, [&](const Font& font) {
    if (!flags.nes.empty()) return ExportNes(font, flags.nes);
    if (HasExtension(flags.output, ".png")) return ExportAtlas(font, flags);
    if (!HasExtension(flags.output, ".txt"))
      return Invalid("give -o FILE.png, -o FILE.txt or --nes DIR");
    ASSIGN_OR_RETURN(const std::string art, WriteAsciiArt(font));
    return WriteOutput(flags.output, art);
  });
}

}  // namespace

void AddFontCommand(Command program) {
  const Command font =
      program.AddGroup("font", "Compile, inspect and export fonts", "frameproof font info 6x8");
  const auto add = [&](const char* name, const char* summary, const char* example, auto run) {
    const auto added = font.Add(name, summary, example, run);
    added.first
        .Option("font", added.second.font, "FILE",
                "Any font, a folder of ASCII-art glyphs, or 6x8 or 8x16")
        .Required();
    AddFontFlags(added.first, added.second);
    return added;
  };
  auto [compile, source] = add("compile", "Write a font as PSF2",
                               "frameproof font compile glyphs.txt -o font.psf", RunFontCompile);
  compile.Option("-o,--output", source.output, "FILE", "The PSF2 file").Required();
  auto [info, subject] = add("info", "Print a font's metrics and coverage",
                             "frameproof font info atlas.png --cell 6x8", RunFontInfo);
  info.Switch("--json", subject.json, "Print them as ProtoJSON");
  auto [exporter, flags] = add("export", "Write an atlas, ASCII art or the NES tables",
                               "frameproof font export 6x8 -o atlas.png", RunFontExport);
  exporter.Option("-o,--output", flags.output, "FILE", ".png for an atlas, or .txt for ASCII art");
  exporter.Option("--range", flags.range, "FIRST-LAST",
                  "The atlas's code points; by default from 32 to its last under 256");
  exporter.Option("--nes", flags.nes, "DIR", "Or write tiles.chr, glyphs.bin and widths.bin")
      .Excludes("--output");
}

}  // namespace frameproof
