// frameproof: the command line. This file only declares the commands and their flags.

#include <CLI/CLI.hpp>
#include <cstdio>
#include <functional>
#include <memory>

#include "clients/cli/commands.h"
#include "clients/cli/terminal.h"
#include "renderer/base/unicode.h"
#include "renderer/base/version.h"

namespace frameproof {
namespace {

using Strings = std::vector<std::string>;

class CommandLine {
 public:
  // Declaring every command takes a tenth of a short run, so one that is named is declared alone.
  explicit CommandLine(absl::string_view first_word) {
    app_.require_subcommand(1);
    app_.set_version_flag("--version", kVersion);
    app_.footer(
        "Exit codes: 0 all holds; 1 a difference or a failed claim; 2 an error.\n"
        "Example:\n  frameproof init demo && frameproof check demo");
    const std::vector<std::pair<absl::string_view, void (CommandLine::*)()>> parts = {
        {"render", &CommandLine::AddRender},      {"pan", &CommandLine::AddPan},
        {"check", &CommandLine::AddCheck},        {"approve", &CommandLine::AddApprove},
        {"diff", &CommandLine::AddDiff},          {"text", &CommandLine::AddText},
        {"font", &CommandLine::AddFont},          {"hash", &CommandLine::AddSmallCommands},
        {"runs", &CommandLine::AddDaemonCommands}};
    const bool named =
        std::ranges::any_of(parts, [&](const auto& part) { return part.first == first_word; });
    for (const auto& [name, add] : parts) {
      if (!named || name == first_word) (this->*add)();
    }
  }

  Outcome Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::kHolds : Exit::kError;
    }
    return chosen_();
  }

 private:
  // Declares a command, and returns it with the flags that it will be run with.
  template <typename Flags>
  std::pair<CLI::App&, Flags&> Add(CLI::App& parent, const char* name, const char* summary,
                                   const std::string& example, Outcome (*run)(const Flags&)) {
    const auto flags = std::make_shared<Flags>();
    CLI::App& command = *parent.add_subcommand(name, summary);
    command.footer("Example:\n  " + example);
    command.callback([this, flags, run] { chosen_ = [flags, run] { return run(*flags); }; });
    if constexpr (std::is_base_of_v<CommonFlags, Flags>) {
      command.add_flag("--json", flags->json, "Print the result as ProtoJSON");
      AddServerFlags(command, flags->server);
    }
    return {command, *flags};
  }

  // A list takes one value each time that it is given.
  template <typename Value>
  static CLI::Option* Option(CLI::App& command, const char* name, Value& value, const char* form,
                             const char* help) {
    CLI::Option* option = command.add_option(name, value, help)->type_name(form);
    if (name[0] == '-') option->allow_extra_args(false);
    if (absl::string_view(form) == "N" || absl::string_view(form) == "MS")
      option->transform(Decimal);
    return option;
  }

  // CLI11 would read 010 as octal.
  static std::string Decimal(std::string number) {
    const size_t first = number.starts_with('-') ? 1 : 0;
    while (number.size() > first + 1 && number[first] == '0') number.erase(first, 1);
    return number;
  }

  // Everything that goes into a request must be UTF-8.
  static CLI::Validator Utf8() {
    return {[](const std::string& text) { return IsUtf8(text) ? "" : "it is not UTF-8"; }, ""};
  }

  static void AddServerFlags(CLI::App& command, ServerFlags& flags) {
    for (CLI::Option* option : {
             Option(command, "--server", flags.address, "ADDR",
                    "HOST:PORT, unix:PATH or any gRPC target"),
             Option(command, "--token-file", flags.token_file, "FILE",
                    "Its token, unless FRAMEPROOF_TOKEN has it"),
             command.add_flag("--tls", flags.tls, "Use TLS even on loopback"),
             Option(command, "--tls-ca", flags.tls_ca, "FILE",
                    "Trust this certificate, not the system's"),
             command.add_flag("--plaintext", flags.plaintext, "Use no TLS even beyond loopback")
                 ->excludes("--tls")
                 ->excludes("--tls-ca"),
         }) {
      option->group("A daemon");
    }
  }

  static void AddPublishFlags(CLI::App& command, PublishFlags& flags) {
    command.add_flag("--publish", flags.publish, "Store the run for review, and print its link")
        ->group("A daemon");
    for (CLI::Option* option : {
             Option(command, "--history", flags.history, "ADDR",
                    "In this daemon, if --server keeps no history"),
             Option(command, "--branch", flags.branch, "NAME",
                    "By default, what the CI system or git says"),
             Option(command, "--commit", flags.commit, "ID", "Likewise"),
         }) {
      option->group("A daemon")->needs("--publish")->check(Utf8());
    }
  }

  static void AddSceneFlags(CLI::App& command, SceneFlags& flags) {
    Option(command, "scene", flags.scene, "FILE",
           "A .txtpb or .json scene, or a Tiled map. Without one, the seeded valley");
    Option(command, "--seed", flags.seed, "N", "The world's seed");
    Option(command, "--tick", flags.tick, "N", "The moment to draw");
    Option(command, "--var", flags.variables, "NAME=VALUE", "Set a variable of the scene's text")
        ->check(Utf8());
    Option(command, "--text", flags.texts, "X,Y:STRING", "Draw text on top")->check(Utf8());
    Option(command, "--target", flags.target, "", "Colour by default, or one-bit for a .bin file")
        ->check(CLI::IsMember({"color", "one-bit"}));
    Option(command, "--size", flags.size, "WxH", "Use this canvas");
    Option(command, "--cells", flags.cells, "WxH", "The size of the seeded world");
    Option(command, "--shrub", flags.shrubs, "X,Y", "Spawn a shrub at this cell");
    Option(command, "--walker", flags.walkers, "X,Y", "Spawn a walker at this cell");
    Option(command, "--scale", flags.scale, "N", "Enlarge pictures for viewing")
        ->check(CLI::Range(1, 64));
    command.add_flag("--watch", flags.watch, "Run again whenever the scene or an asset is saved");
  }

  static void AddFontFlags(CLI::App& command, FontFlags& flags) {
    Option(command, "--cell", flags.cell, "WxH", "The cells of a grid atlas");
    Option(command, "--first", flags.first, "N", "The code point of its first cell; 32 by default");
    Option(command, "--key", flags.key, "RRGGBB", "Its background, if it is opaque");
    Option(command, "--font-size", flags.size, "N", "Pixels to the em, for a TTF or OTF");
    Option(command, "--image", flags.image, "FILE", "A Playdate font's table image");
    command.add_flag("--proportional", flags.proportional, "Narrow each glyph to its ink");
    command.add_flag("--inked-space", flags.inked_space, "Its space is meant to have ink");
  }

  static void AddSuiteFlags(CLI::App& command, SuiteFlags& flags, const char* filter_help) {
    Option(command, "suites", flags.suites, "SUITE|DIR",
           "By default, every suite below this folder");
    Option(command, "--filter", flags.filters, "GLOB", filter_help);
    Option(command, "--jobs", flags.jobs, "N",
           "Cases at once; by default the cores, and 8 or more with --server")
        ->check(CLI::Range(1, 1024).description(""));
  }

  void AddRender() {
    auto [command, flags] =
        Add(app_, "render", "Draw one frame",
            "frameproof render --seed 7 --tick 120 --text '4,40:HELLO' -o valley.png", RunRender);
    AddSceneFlags(command, flags);
    Option(command, "--camera", flags.camera, "X,Y", "The world point at the top left");
    Option(command, "--stamp", flags.stamps, "LAYER", "Measure the pixels that this layer wrote");
    Option(command, "--pixel", flags.pixels, "X,Y",
           "Say which layer and operation wrote this pixel");
    Option(command, "-o,--output", flags.output, "FILE",
           ".png, .bin for a raw Playdate frame, or .strip for the NES");
    command.add_flag("--phases", flags.phases, "Time each phase of drawing");
  }

  void AddPan() {
    auto [command, flags] =
        Add(app_, "pan", "Move the camera, and check that layers stay put",
            "frameproof pan --from 0,0 --to 40,0 --step 8 --stamp readout -o frames", RunPan);
    AddSceneFlags(command, flags);
    Option(command, "--from", flags.from, "X,Y", "The first camera");
    Option(command, "--to", flags.to, "X,Y", "The last camera")->needs("--from");
    Option(command, "--script", flags.script, "FILE", "Or follow a camera script")
        ->excludes("--from");
    command
        .add_flag("--stdin", flags.from_stdin,
                  "Or read a view from each line: X,Y [TICK] [NAME=VALUE]...")
        ->excludes("--from")
        ->excludes("--script")
        ->excludes("--watch");
    Option(command, "--ticks-per-frame", flags.ticks_per_frame, "N", "Advance the tick too")
        ->excludes("--script")
        ->check(CLI::Range(0, INT32_MAX).description(""));
    Option(command, "--step", flags.step, "N", "Pixels between cameras; 1 by default")
        ->check(CLI::Range(1U, UINT32_MAX).description(""));
    Option(command, "--stamp", flags.stamps, "LAYER", "Check that this layer is pan-invariant");
    Option(command, "--may-cover", flags.may_cover, "LAYER", "Let this later layer paint over it");
    Option(command, "-o,--output", flags.output, "PATH",
           "A folder for numbered PNGs; NAME.png or NAME.bin, to number; NAME.apng, one animation; "
           "or NAME.rows, the Playdate's changed rows");
    Option(command, "--delay", flags.delay, "MS", "Of each frame of an animation; 33 by default")
        ->check(CLI::Range(1, 65535).description(""));
    Option(command, "--sheet", flags.contact_sheet, "FILE", "Or write one PNG of all the frames")
        ->excludes("--output");
    Option(command, "--columns", flags.columns, "N", "Of that sheet")
        ->needs("--sheet")
        ->check(CLI::Range(1, INT32_MAX).description(""));
    command.add_flag("--incremental", flags.incremental,
                     "In one bit, redraw only what may differ, and say how much");
    command.add_flag("-q,--quiet", flags.quiet, "Print no row for each frame, which is faster");
  }

  void AddCheck() {
    auto [command, flags] = Add(app_, "check", "Hold frames to their goldens and claims",
                                "frameproof check goldens --out report", RunCheck);
    AddSuiteFlags(command, flags, "Run only the cases with such a name");
    Option(command, "--out", flags.out, "DIR", "Write reports, and pictures of each failure");
    Option(command, "--shard", flags.shard, "I/N", "Run one of N parts; `merge` joins them");
    Option(command, "--frame", flags.frame, "N", "Examine only this frame of a case")
        ->needs("--filter");
    AddPublishFlags(command, flags);
  }

  void AddApprove() {
    auto [command, flags] = Add(app_, "approve", "Make new and changed frames the goldens",
                                "frameproof approve --from report --filter 'title/*'", RunApprove);
    AddSuiteFlags(command, flags, "Take only such cases, or such frames as CASE/FRAME");
    Option(command, "--from", flags.from, "DIR",
           "Take the frames from this output of `check`, without rendering");
    Option(command, "--expect", flags.expect, "HASH",
           "Only if it is still the output that report.html showed")
        ->needs("--from");
    Option(command, "--run", flags.run, "N",
           "Or take the frames that were accepted in this stored run")
        ->excludes("--from")
        ->needs("--server")
        ->check(CLI::Range(1, INT32_MAX).description(""));
    command.add_flag("--prune", flags.prune, "Remove obsolete goldens too, after a complete run");
    command.add_flag("--dry-run", flags.dry_run, "Only list what would change");
  }

  void AddDiff() {
    auto [command, flags] = Add(app_, "diff", "Compare two frames, or two folders of them",
                                "frameproof diff golden.png actual.png -o diff.png", RunDiff);
    Option(command, "golden", flags.golden, "PATH", "A PNG, a raw Playdate frame or a folder")
        ->required();
    Option(command, "actual", flags.actual, "PATH", "Likewise")->required();
    Option(command, "--max-pixels", flags.max_pixels, "N", "Let this many pixels differ");
    Option(command, "--max-channel", flags.max_channel, "N",
           "Overlook changes up to this in every channel")
        ->check(CLI::Range(0, 254));
    Option(command, "--ignore", flags.ignore, "X,Y,W,H", "Overlook this region");
    Option(command, "--region", flags.regions, "X,Y,W,H",
           "Count the changed pixels in this region too");
    Option(command, "-o,--output", flags.output, "FILE",
           "Write a PNG of the difference, if there is one");
    Option(command, "--out", flags.out, "DIR", "Write reports, and pictures of each failure");
  }

  void AddText() {
    auto [command, flags] =
        Add(app_, "text", "Draw a string",
            "frameproof text HELLO --font atlas.png --cell 6x8 -o hello.png", RunText);
    Option(command, "string", flags.text, "", "The text")->required()->check(Utf8());
    Option(command, "--font", flags.font, "FILE",
           "Any bitmap font, or the built-in 6x8 (the default) or 8x16");
    AddFontFlags(command, flags);
    Option(command, "--fallback", flags.fallbacks, "FILE",
           "A font for the characters that it lacks");
    Option(command, "--color", flags.color, "RRGGBB", "F5EBD7 by default, or black in one bit");
    Option(command, "--shadow", flags.shadow, "RRGGBB", "Add a shadow");
    Option(command, "--outline", flags.outline, "RRGGBB", "Add an outline");
    Option(command, "--background", flags.background, "RRGGBB", "Fill the box");
    Option(command, "--padding", flags.padding, "N", "And this much around it");
    command.add_flag("--own-colors", flags.own_colors, "Keep the colours of the font's picture");
    Option(command, "--tint", flags.tint, "RRGGBB", "Multiply those colours");
    Option(command, "--width", flags.width, "N", "Of the box");
    Option(command, "--height", flags.height, "N", "Of the box");
    Option(command, "--align", flags.align, "", "Across the box")
        ->check(CLI::IsMember({"left", "center", "right"}));
    Option(command, "--vertical-align", flags.vertical_align, "", "Down the box")
        ->check(CLI::IsMember({"top", "middle", "bottom"}));
    command.add_flag("--wrap", flags.wrap, "Break lines to the width");
    Option(command, "--tab-size", flags.tab_size, "N", "In spaces; 3 by default");
    Option(command, "--tracking", flags.tracking, "N", "Add this to each advance");
    Option(command, "--line-spacing", flags.line_spacing, "N", "Add this to each line's height");
    Option(command, "--scale", flags.scale, "N", "Enlarge the glyphs");
    Option(command, "--wave", flags.wave, "N", "Bob the glyphs by this much");
    Option(command, "--tick", flags.tick, "N", "The wave's moment");
    Option(command, "--at", flags.at, "X,Y", "Where it goes in a .bin or .strip");
    Option(command, "--target", flags.target, "", "Colour by default")
        ->check(CLI::IsMember({"color", "one-bit"}));
    command.add_flag("--measure", flags.measure,
                     "Only measure it. Exits 1 if it overflows or lacks a glyph");
    Option(command, "-o,--output", flags.output, "FILE",
           ".png, .bin, or .strip for the NES. Without it, rows of # and . are printed");
  }

  void AddFont() {
    CLI::App& font =
        *app_.add_subcommand("font", "Compile, inspect and export fonts")->require_subcommand(1);
    font.footer("Example:\n  frameproof font info 6x8");
    const auto add = [&](const char* name, const char* summary, const char* example, auto run) {
      const auto added = Add(font, name, summary, example, run);
      Option(added.first, "font", added.second.font, "FILE",
             "Any font, a folder of ASCII-art glyphs, or 6x8 or 8x16")
          ->required();
      AddFontFlags(added.first, added.second);
      return added;
    };
    auto [compile, source] = add("compile", "Write a font as PSF2",
                                 "frameproof font compile glyphs.txt -o font.psf", RunFontCompile);
    Option(compile, "-o,--output", source.output, "FILE", "The PSF2 file")->required();
    auto [info, subject] = add("info", "Print a font's metrics and coverage",
                               "frameproof font info atlas.png --cell 6x8", RunFontInfo);
    info.add_flag("--json", subject.json, "Print them as ProtoJSON");
    auto [exporter, flags] = add("export", "Write an atlas, ASCII art or the NES tables",
                                 "frameproof font export 6x8 -o atlas.png", RunFontExport);
    Option(exporter, "-o,--output", flags.output, "FILE",
           ".png for an atlas, or .txt for ASCII art");
    Option(exporter, "--range", flags.range, "FIRST-LAST",
           "The atlas's code points; by default from 32 to its last under 256");
    Option(exporter, "--nes", flags.nes, "DIR", "Or write tiles.chr, glyphs.bin and widths.bin")
        ->excludes("--output");
  }

  void AddSmallCommands() {
    auto [hash, files] = Add(app_, "hash", "Print the digests of frames' pixels",
                             "frameproof hash frame.png frame.bin", RunHash);
    Option(hash, "files", files, "FILE", "PNGs or raw Playdate frames")->required();

    auto [convert, conversion] = Add(app_, "convert", "Convert between PNG and raw Playdate frames",
                                     "frameproof convert frame.bin frame.png", RunConvert);
    Option(convert, "input", conversion.input, "FILE",
           "A PNG, or a raw frame of 12480 or 12000 bytes")
        ->required();
    Option(convert, "output", conversion.output, "FILE", ".png or .bin")->required();
    convert.add_flag("--simulator", conversion.simulator,
                     "Reduce a Playdate Simulator capture to one bit");
    Option(convert, "--scale", conversion.scale, "N", "The capture's scale")->needs("--simulator");
    Option(convert, "--border", conversion.border, "N", "The width of its border")
        ->needs("--simulator");
    Option(convert, "--crop", conversion.crop, "X,Y,W,H", "Or where its screen is")
        ->needs("--simulator")
        ->excludes("--border");

    auto [merge, shards] = Add(app_, "merge", "Join the outputs of a run's shards",
                               "frameproof merge shard-1 shard-2 --out report", RunMerge);
    AddPublishFlags(merge, shards);
    Option(merge, "folders", shards.folders, "DIR", "The output of every shard")->required();
    Option(merge, "--out", shards.out, "DIR", "Write the whole run's reports and pictures");

    auto [init, folder] =
        Add(app_, "init", "Write a small working suite", "frameproof init tests/frames", RunInit);
    Option(init, "folder", folder = ".", "DIR", "By default, this one");
  }

  void AddDaemonCommands() {
    auto [runs, filter] = Add(app_, "runs", "List a daemon's stored runs, the newest first",
                              "frameproof runs --server 127.0.0.1:7455 --branch main", RunRuns);
    Option(runs, "--branch", filter.branch, "NAME", "Only this branch's")->check(Utf8());
    Option(runs, "--commit", filter.commit, "ID", "Only those whose commit starts so")
        ->check(Utf8());
    Option(runs, "--state", filter.state, "", "Only those in this state")
        ->check(CLI::IsMember({"passed", "failed", "to-review"}));
    Option(runs, "--count", filter.count, "N", "At most this many; 20 by default")
        ->check(CLI::Range(1, 1000).description(""));

    auto [fetch, flags] =
        Add(app_, "fetch", "Get a stored frame, or its golden",
            "frameproof fetch --server 127.0.0.1:7455 --run 12 pan/tick0_x40_y0 -o frame.png",
            RunFetch);
    Option(fetch, "frame", flags.frame, "DIGEST|CASE/FRAME", "A name needs --run")
        ->required()
        ->check(Utf8());
    Option(fetch, "--run", flags.run, "N", "The stored run")
        ->check(CLI::Range(1, INT32_MAX).description(""));
    Option(fetch, "--suite", flags.suite, "FILE", "If two suites have that case")
        ->needs("--run")
        ->check(Utf8());
    fetch.add_flag("--golden", flags.golden, "Get the golden that it was held to")->needs("--run");
    Option(fetch, "-o,--output", flags.output, "FILE", ".png, or .bin for a raw Playdate frame")
        ->required();

    Add(app_, "health", "Ask whether a daemon is serving",
        "frameproof health --server 127.0.0.1:7455", RunHealth);
  }

  CLI::App app_{"Renders pixel-exact 2D frames, and checks them against goldens and claims.",
                "frameproof"};
  std::function<Outcome()> chosen_;
};

}  // namespace
}  // namespace frameproof

int main(int argc, char** argv) try {
  using frameproof::Exit;
  const frameproof::Outcome outcome =
      frameproof::CommandLine(argc > 1 ? argv[1] : "").Run(argc, argv);
  if (!outcome.ok()) frameproof::PrintProblem(outcome.status().message());
  const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (!printed) frameproof::PrintProblem("can't write to standard output");
  return static_cast<int>(printed ? outcome.value_or(Exit::kError) : Exit::kError);
} catch (const std::exception& error) {
  frameproof::PrintProblem(error.what());
  return static_cast<int>(frameproof::Exit::kError);
}
