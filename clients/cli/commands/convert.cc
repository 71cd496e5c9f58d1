#include "clients/cli/commands/convert.h"

#include "clients/cli/flags/flag_values.h"
#include "clients/cli/output/frame_format.h"
#include "clients/files/local_files.h"
#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_writer.h"
#include "server/engine/frames/captured_frames.h"

namespace frameproof {
namespace {

struct ConvertFlags {
  std::string input;
  std::string output;
  bool simulator = false;
  int32_t scale = 1;
  int32_t border = 0;
  std::string crop;
};

Outcome RunConvert(const ConvertFlags& flags) {
  ASSIGN_OR_RETURN(const auto format, FormatFor(flags.output));
  ASSIGN_OR_RETURN(const Bytes file, ReadFile(flags.input));
  Image image;
  RETURN_IF_ERROR(At(flags.input, ReadFrame(flags.input, *file, Fidelity::kNearest, image)));
  if (flags.simulator) {
    pb::Simulator simulator;
    simulator.set_scale(flags.scale);
    simulator.set_border(flags.border);
    if (!flags.crop.empty())
      RETURN_IF_ERROR(ParseFlag("--crop", flags.crop, simulator.mutable_crop()));
    ASSIGN_OR_RETURN(const SimulatorScreen screen, ReadSimulator(simulator));
    RETURN_IF_ERROR(At(flags.input, ReduceSimulatorCapture(screen, image)));
  }
  ASSIGN_OR_RETURN(const std::string converted,
                   format == pb::Output::PNG
                       ? WritePng(image, Effort::kSmall)
                       : At(flags.input, format == pb::Output::PLAYDATE ? WritePlaydateFrame(image)
                                                                        : WriteNesStrip(image)));
  RETURN_IF_ERROR(WriteOutput(flags.output, converted));
  return Exit::kHolds;
}

}  // namespace

void AddConvertCommand(Command program) {
  auto [command, flags] =
      program.Add("convert", "Convert a frame to PNG, or to a raw Playdate frame",
                  "frameproof convert frame.bin frame.png", RunConvert);
  command.Option("input", flags.input, "FILE", "A picture, or a raw Playdate frame").Required();
  command.Option("output", flags.output, "FILE", ".png or .bin").Required();
  command.Switch("--simulator", flags.simulator, "Reduce a Playdate Simulator capture to one bit");
  command.Option("--scale", flags.scale, "N", "The capture's scale").Needs("--simulator");
  command.Option("--border", flags.border, "N", "The width of its border").Needs("--simulator");
  command.Option("--crop", flags.crop, "X,Y,W,H", "Or where its screen is")
      .Needs("--simulator")
      .Excludes("--border");
}

}  // namespace frameproof
