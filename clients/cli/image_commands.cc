#include "clients/cli/files.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/scene_job.h"
#include "clients/cli/terminal.h"
#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_writer.h"
#include "server/checks/compare/digest.h"
#include "server/engine/frames/captured_frames.h"

namespace frameproof {

Outcome RunHash(const std::vector<std::string>& files) {
  Exit exit = Exit::kHolds;
  Image image;
  for (const std::string& path : files) {
    if (const absl::Status status = ReadFrameAt(path, image); status.ok()) {
      Print(Digest(image), "  ", path);
    } else {
      PrintProblem(status.message());
      exit = Exit::kError;
    }
  }
  return exit;
}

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
                       ? WritePng(image, Effort::kSmallest)
                       : At(flags.input, format == pb::Output::PLAYDATE ? WritePlaydateFrame(image)
                                                                        : WriteNesStrip(image)));
  RETURN_IF_ERROR(WriteOutput(flags.output, converted));
  return Exit::kHolds;
}

}  // namespace frameproof
