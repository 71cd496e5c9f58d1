#include "clients/cli/commands/render.h"

#include "absl/strings/str_format.h"
#include "clients/cli/flags/flag_values.h"
#include "clients/cli/flags/scene_job.h"
#include "clients/cli/flags/watch.h"
#include "clients/cli/output/frame_format.h"
#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "clients/suites/reports/wording.h"
#include "renderer/pixels/geometry_words.h"

namespace frameproof {
namespace {

struct RenderFlags : SceneFlags {
  std::string camera;
  std::vector<std::string> pixels;
  bool phases = false;
};

void PrintProbe(const pb::Probe& probe, const SceneJob& source) {
  std::string from =
      probe.has_writer() ? ", from " + WriterInWords(probe.writer()) : ", and nothing wrote it";
  const auto& layers = source.job.scene().layers();
  const auto layer = std::ranges::find(layers, probe.writer().layer(), &pb::Layer::name);
  if (source.scene_file && layer != layers.end()) {
    const std::string field =
        Item("layers", layer - layers.begin()) + "." + Item("ops", probe.writer().op());
    absl::StrAppend(&from, " at ", source.scene_file->Place(field));
  }
  Print(Spelled(Point{probe.at().x(), probe.at().y()}), " is ", probe.color(), from);
}

Outcome RenderOnce(const RenderFlags& flags) {
  if (flags.output.empty() && flags.pixels.empty() && flags.stamps.empty() && !flags.json &&
      !flags.phases) {
    return Invalid("give -o FILE, or ask about the frame with --stamp, --pixel or --json");
  }
  ASSIGN_OR_RETURN(SceneJob source, SceneJob::From(flags));
  pb::View& view = *source.job.mutable_frames()->mutable_view();
  if (!flags.camera.empty())
    RETURN_IF_ERROR(ParseCamera("--camera", flags.camera, view.mutable_camera()));
  pb::Output& output = *source.job.mutable_output();
  RETURN_IF_ERROR(ParseFlags("--pixel", flags.pixels, output.mutable_probes()));
  ASSIGN_OR_RETURN(const auto format,
                   flags.output.empty() ? pb::Output::NONE : FormatFor(flags.output));
  source.SetFormat(format, flags);
  output.set_phases(flags.phases);
  output.set_digest(flags.json);

  ASSIGN_OR_RETURN(pb::Frame frame, source.RunOne(flags.server));
  if (!flags.output.empty()) RETURN_IF_ERROR(WriteOutput(flags.output, frame.data()));
  if (flags.json) {
    frame.clear_data();
    PrintRaw(ToJson(frame));
    return Exit::kHolds;
  }
  for (const pb::Stamp& stamp : frame.stamps()) Print(StampInWords(stamp));
  for (const pb::PhaseTime& time : frame.phases()) {
    Print(absl::StrFormat("%9.2f us  %-11s %s", time.nanoseconds() / 1000.0, time.phase(),
                          time.layer()));
  }
  for (const pb::Probe& probe : frame.probes()) PrintProbe(probe, source);
  return Exit::kHolds;
}

Outcome RunRender(const RenderFlags& flags) {
  return RunWatching(flags, "", [&] { return RenderOnce(flags); });
}

}  // namespace

void AddRenderCommand(Command program) {
  auto [command, flags] = program.Add(
      "render", "Draw one frame",
      "frameproof render --seed 7 --tick 120 --text '4,40:HELLO' -o valley.png", RunRender);
  AddSceneFlags(command, flags);
  command.Option("--camera", flags.camera, "X,Y", "The world point at the top left");
  command.Option("--stamp", flags.stamps, "LAYER", "Measure the pixels that this layer wrote");
  command.Option("--pixel", flags.pixels, "X,Y", "Say which layer and operation wrote this pixel");
  command.Option("-o,--output", flags.output, "FILE",
                 ".png, .bin for a raw Playdate frame, or .strip for the NES");
  command.Switch("--phases", flags.phases, "Time each phase of drawing");
}

}  // namespace frameproof
