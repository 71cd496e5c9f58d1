#include "clients/cli/flags/scene_job.h"

#include "clients/cli/flags/flag_values.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/job_paths.h"
#include "clients/files/local_files.h"
#include "clients/suites/reports/wording.h"
#include "clients/suites/suite.h"
#include "renderer/base/field_path.h"
#include "renderer/base/words.h"
#include "renderer/formats/fonts/nes.h"
#include "renderer/formats/frame_file.h"
#include "server/messages/shown_variables.h"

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

absl::Status ChooseScene(const SceneFlags& flags, SceneJob& out) {
  pb::Scene& scene = *out.job.mutable_scene();
  if (flags.scene.empty()) {
    scene.mutable_world();
  } else {
    ASSIGN_OR_RETURN(out.scene_file, ReadSceneFile(flags.scene, scene));
  }
  return AdjustScene(flags, scene);
}

absl::Status ChooseGame(const SceneFlags& flags, SceneJob& out) {
  if (!flags.size.empty() || !flags.cells.empty() || !flags.shrubs.empty() ||
      !flags.walkers.empty())
    return Invalid("--size, --cells, --shrub and --walker are for scenes, not games");
  ASSIGN_OR_RETURN(const Suite suite, Suite::Read(flags.scene));
  std::vector<std::string> names;
  for (int i = 0; i < suite.message.cases_size(); ++i) {
    const pb::Case& test = suite.message.cases(i);
    if (!test.has_game()) continue;
    if (names.emplace_back(test.name()) != flags.game_case) continue;
    ASSIGN_OR_RETURN(CasePlan plan, CasePlan::Make(suite, i));
    out.game = std::move(plan.game);
    return absl::OkStatus();
  }
  return At("--case", UnknownName("case with a game named", flags.game_case, names));
}

}  // namespace

absl::StatusOr<SceneJob> SceneJob::From(const SceneFlags& flags) {
  SceneJob result;
  RETURN_IF_ERROR(flags.game_case.empty() ? ChooseScene(flags, result) : ChooseGame(flags, result));
  RETURN_IF_ERROR(ReadView(flags, *result.job.mutable_frames()->mutable_view()));
  for (const std::string& layer : flags.stamps) result.job.mutable_output()->add_stamps(layer);
  return result;
}

void SceneJob::SetFormat(pb::Output::Format format, const SceneFlags& flags) {
  job.mutable_output()->set_format(format);
  job.mutable_output()->set_scale(flags.scale);
  const bool one_bit = format == pb::Output::PLAYDATE || format == pb::Output::PLAYDATE_ROWS ||
                       format == pb::Output::NES_STRIP;
  if (one_bit && flags.target.empty())
    job.mutable_frames()->mutable_view()->set_target(pb::ONE_BIT);
  if (one_bit && !game && !job.scene().has_canvas()) {
    Write(format == pb::Output::NES_STRIP ? kNesStripSize : kPlaydateScreen,
          job.mutable_scene()->mutable_canvas());
  }
}

absl::Status SceneJob::Run(const ServerOptions& server,
                           const Sink<pb::RenderSequenceResponse>& sink) {
  if (!backend && !game) {
    ASSIGN_OR_RETURN(backend, Backend::Open(server));
  }
  const auto warn = [&](const std::string& warning) {
    if (warned.insert(warning).second) PrintProblem("warning: " + warning);
  };
  const auto take = [&](pb::RenderSequenceResponse& response) {
    std::ranges::for_each(response.warnings(), warn);
    for (const pb::Frame& frame : response.frames()) warn(MissingCharacters(frame));
    return sink(response);
  };
  return Locate(game ? RunWithGame(job, *game, take) : backend->Run(job, take));
}

absl::Status SceneJob::Locate(const absl::Status& fault) const {
  const absl::Status status = BlameTextForUnsetVariable(job.scene(), fault);
  const auto inside = [](absl::string_view field, const absl::Status& error) {
    return FieldOf(error) == field ? std::nullopt : OutOf(field, error);
  };
  if (const auto error = inside("scene", status); error && scene_file)
    return scene_file->Locate(*error);
  if (const auto error = inside("frames.script", status); error && script_file)
    return script_file->Locate(*error);
  // The rest came from flags, which are named like the last step of the path.
  absl::Status error = inside("scene", status).value_or(status);
  for (const char* field : {"maps[0].file", "fonts[0].file"})
    error = OutOf(field, error).value_or(error);
  for (const char* field : {"frames", "view", "text[0]", "output"})
    error = inside(field, error).value_or(error);
  return error;
}

absl::StatusOr<pb::Frame> SceneJob::RunOne(const ServerOptions& server) {
  pb::Frame frame;
  RETURN_IF_ERROR(Run(server, [&](pb::RenderSequenceResponse& response) {
    if (!response.frames().empty()) frame.Swap(response.mutable_frames(0));
    return absl::OkStatus();
  }));
  return frame;
}

}  // namespace frameproof
