#include "clients/cli/scene_job.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "clients/cli/describe.h"
#include "clients/cli/files.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/job_paths.h"
#include "clients/cli/terminal.h"

namespace frameproof {
namespace {

absl::Status ReadView(const SceneFlags& flags, pb::View& view) {
  view.set_seed(flags.seed);
  view.set_tick(flags.tick);
  view.set_target(flags.target == "one-bit" ? pb::ONE_BIT : pb::COLOR);
  for (const std::string& variable : flags.variables) {
    const size_t equals = variable.find('=');
    if (equals == std::string::npos)
      return Invalid("--var: expected NAME=VALUE, not \"", variable, "\"");
    (*view.mutable_variables())[variable.substr(0, equals)] = variable.substr(equals + 1);
  }
  return ParseFlags("--text", flags.texts, view.mutable_text());
}

absl::Status AdjustScene(const SceneFlags& flags, pb::Scene& scene) {
  if (!flags.size.empty()) RETURN_IF_ERROR(ParseFlag("--size", flags.size, scene.mutable_canvas()));
  if (flags.cells.empty() && flags.shrubs.empty() && flags.walkers.empty()) return absl::OkStatus();
  if (!scene.has_world())
    return Invalid("--cells, --shrub and --walker need a scene with a `world`");
  pb::World& world = *scene.mutable_world();
  if (!flags.cells.empty())
    RETURN_IF_ERROR(ParseFlag("--cells", flags.cells, world.mutable_cells()));
  RETURN_IF_ERROR(ParseFlags("--shrub", flags.shrubs, world.mutable_shrubs()));
  return ParseFlags("--walker", flags.walkers, world.mutable_walkers());
}

}  // namespace

absl::StatusOr<MessageFile> ReadScene(const std::string& path, pb::Scene& out) {
  ASSIGN_OR_RETURN(MessageFile file, MessageFile::Read(path, out));
  ForEachPath(out, [&](std::string& named) { named = Beside(path, named); });
  return file;
}

absl::StatusOr<SceneJob> SceneJob::From(const SceneFlags& flags) {
  SceneJob result;
  pb::Scene& scene = *result.job.mutable_scene();
  if (flags.scene.empty()) {
    scene.mutable_world();
  } else {
    ASSIGN_OR_RETURN(result.scene_file, ReadScene(flags.scene, scene));
  }
  RETURN_IF_ERROR(AdjustScene(flags, scene));
  RETURN_IF_ERROR(ReadView(flags, *result.job.mutable_frames()->mutable_view()));
  for (const std::string& layer : flags.stamps) result.job.mutable_output()->add_stamps(layer);
  return result;
}

absl::Status SceneJob::Run(const std::string& server,
                           const Sink<pb::RenderSequenceResponse>& sink) const {
  std::set<std::string> warned = {""};
  const auto warn = [&](const std::string& warning) {
    if (warned.insert(warning).second) PrintProblem("warning: " + warning);
  };
  absl::Status status = Backend::Open(server)->Run(job, [&](pb::RenderSequenceResponse& response) {
    std::ranges::for_each(response.warnings(), warn);
    for (const pb::Frame& frame : response.frames()) warn(MissingCharacters(frame));
    return sink(response);
  });
  absl::string_view message = status.message();
  if (scene_file && absl::ConsumePrefix(&message, "scene."))
    return scene_file->Locate({status.code(), message});
  // These come from flags, whose names are the rest of the path.
  for (const char* prefix : {"scene.", "frames.", "view.", "output."})
    absl::ConsumePrefix(&message, prefix);
  return {status.code(), message};
}

absl::StatusOr<pb::Frame> SceneJob::RunOne(const std::string& server) const {
  pb::Frame frame;
  RETURN_IF_ERROR(Run(server, [&](pb::RenderSequenceResponse& response) {
    if (!response.frames().empty()) frame.Swap(response.mutable_frames(0));
    return absl::OkStatus();
  }));
  return frame;
}

absl::StatusOr<pb::Output::Format> FormatFor(const std::string& path) {
  if (HasExtension(path, ".png")) return pb::Output::PNG;
  if (HasExtension(path, ".bin")) return pb::Output::PLAYDATE;
  return Invalid(path, ": end the name in .png, or in .bin for a raw Playdate frame");
}

}  // namespace frameproof
