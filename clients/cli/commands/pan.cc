#include "clients/cli/commands/pan.h"

#include <cstdio>
#include <cstdlib>
#include <iostream>

#include <map>
#include "clients/cli/flags/flag_values.h"
#include "clients/cli/flags/scene_job.h"
#include "clients/cli/flags/view_lines.h"
#include "clients/cli/flags/watch.h"
#include "clients/cli/output/pan_output.h"
#include "clients/cli/output/pan_table.h"
#include "clients/cli/output/progress_bar.h"
#include "clients/cli/output/terminal.h"
#include "clients/files/local_files.h"
#include "clients/suites/reports/shell_word.h"
#include "clients/suites/reports/wording.h"
#include "renderer/scene/scene.h"
#include "server/checks/claims/claim.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {
namespace {

struct PanFlags : SceneFlags {
  std::string from;
  std::string to;
  uint32_t step = 1;
  int32_t subpixels = 0;
  std::string script;
  bool from_stdin = false;
  int32_t ticks_per_frame = 0;
  std::string contact_sheet;
  int32_t columns = 0;
  int32_t delay = 33;
  bool incremental = false;
  std::vector<std::string> may_cover;
  bool quiet = false;
};

// The same command, between the counterexample's two cameras alone.
std::string Reproduction(const PanFlags& flags, const pb::Counterexample& example,
                         const std::vector<std::string>& variables) {
  std::string command = "frameproof pan";
  if (!flags.scene.empty()) absl::StrAppend(&command, " ", ShellWord(flags.scene));
  const auto add = [&](absl::string_view flag, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      if (!value.empty() && value != "0")
        absl::StrAppend(&command, " ", flag, "=", ShellWord(value));
    }
  };
  const Camera to = CameraIn(example.view().camera());
  const Camera from = example.has_earlier_view() ? CameraIn(example.earlier_view().camera()) : to;
  add("--case", {flags.game_case});
  add("--from", {Decimal(from.x) + "," + Decimal(from.y)});
  add("--to", {Decimal(to.x) + "," + Decimal(to.y)});
  const Coord length = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  add("--step", {absl::StrCat(CeilDiv(length, Camera::kPixel))});
  add("--seed", {absl::StrCat(flags.seed)});
  add("--tick", {absl::StrCat(example.view().tick())});
  add("--target", {example.view().target() == pb::ONE_BIT ? "one-bit" : ""});
  add("--size", {flags.size});
  add("--cells", {flags.cells});
  add("--shrub", flags.shrubs);
  add("--walker", flags.walkers);
  add("--var", variables);
  add("--text", flags.texts);
  add("--stamp", flags.stamps);
  add("--may-cover", flags.may_cover);
  return command;
}

// NAME=VALUE for each variable that a frame has.
std::vector<std::string> VariablesAt(const Sequence& sequence, int64_t index) {
  const auto& given = sequence.listed()[sequence.ListedIndex(index)].variables();
  std::map<std::string, std::string> values(given.begin(), given.end());
  for (size_t i = 0; i < sequence.counter_names().size(); ++i) {
    values[sequence.counter_names()[i]] = absl::StrCat(sequence.CounterAt(index, i));
  }
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const auto& [name, value] : values) words.push_back(absl::StrCat(name, "=", value));
  return words;
}

class Pan {
 public:
  Pan(const PanFlags& flags, SceneJob source)
      : flags_(flags),
        destination_{flags.output, flags.contact_sheet, flags.columns, flags.delay},
        source_(std::move(source)) {}

  Outcome Run() {
    pb::Job& job = source_.job;
    // A Tiled map would otherwise get a canvas of its own size, with nowhere to pan.
    if (!source_.scene_file && !source_.game && !job.scene().has_canvas())
      Write(kDefaultCanvas, job.mutable_scene()->mutable_canvas());
    if (!flags_.stamps.empty()) {
      pb::PanInvariance& claim = *job.add_claims()->mutable_pan_invariance();
      claim.mutable_layers()->Add(flags_.stamps.begin(), flags_.stamps.end());
      claim.mutable_may_cover()->Add(flags_.may_cover.begin(), flags_.may_cover.end());
    }
    RETURN_IF_ERROR(flags_.from_stdin ? FollowInput() : FollowFlags());
    RETURN_IF_ERROR(output_->Finish());
    if (!claim_) return Exit::kHolds;
    if (claim_->holds() && still_failure_) claim_ = still_failure_;
    if (flags_.json) {
      PrintRaw(ToJsonLine(*claim_));
    } else {
      const char* indent = "";
      for (const std::string& line : ClaimLines(*claim_)) Print(std::exchange(indent, "  "), line);
      if (!reproduction_.empty()) Print("  to see it again: ", reproduction_);
    }
    return claim_->passed() ? Exit::kHolds : Exit::kDiffers;
  }

 private:
  absl::Status FollowFlags() {
    pb::Sequence& frames = *source_.job.mutable_frames();
    if (!flags_.script.empty()) {
      ASSIGN_OR_RETURN(source_.script_file, ReadMessage(flags_.script, *frames.mutable_script()));
      return RunBatch();
    }
    if (flags_.to.empty()) return Invalid("give --from and --to, or --script, or --stdin");
    pb::Pan& pan = *frames.mutable_pan();
    RETURN_IF_ERROR(ParseCamera("--from", flags_.from, pan.mutable_from()));
    RETURN_IF_ERROR(ParseCamera("--to", flags_.to, pan.mutable_to()));
    pan.set_step(flags_.step);
    frames.set_subpixels(flags_.subpixels);
    if (flags_.ticks_per_frame == 0) return RunBatch();

    ASSIGN_OR_RETURN(const Sequence straight, source_.MakeSequence());
    pb::CameraScript& script = *frames.mutable_script();
    script.set_ticks_per_frame(flags_.ticks_per_frame);
    *script.mutable_start()->mutable_to() = pan.from();
    // The last step of a pan may be a short one.
    for (const int64_t end : {straight.size() - 2, straight.size() - 1}) {
      if (end < 1) continue;
      pb::CameraScript::Step& step = *script.add_steps();
      Write(*straight.CameraOf(end), step.mutable_to());
      step.set_frames(static_cast<int32_t>(end + 1 == straight.size() ? 1 : end));
    }
    frames.clear_pan();
    return RunBatch();
  }

  absl::Status FollowInput() {
    if (const auto input = LocalDisk().Stat("/dev/stdin"); input.ok()) FilesRead().Add(input->id);
    // This gives std::cin a buffer that can be asked what it holds.
    std::ios::sync_with_stdio(false);
    ViewLines lines(std::cin, flags_.tick, flags_.ticks_per_frame);
    while (true) {
      ASSIGN_OR_RETURN(const int64_t count,
                       lines.Read(PanOutput::NeedsCount(destination_),
                                  *source_.job.mutable_frames()->mutable_script()));
      if (count == 0) return output_ ? absl::OkStatus() : Invalid("standard input has no views");
      RETURN_IF_ERROR(RunBatch());
      std::fflush(stdout);
      RETURN_IF_ERROR(JudgeStillBatch());
      // The next batch repeats this one's last view, to be compared with but not output again.
      offset_ += source_.job.frames().script().steps_size();
      source_.job.set_first_frame(1);
    }
  }

  void OpenOutput(int64_t count) {
    output_ = PanOutput::For(destination_,
                             flags_.from_stdin && !PanOutput::NeedsCount(destination_) ? 0 : count);
    if (flags_.quiet) source_.job.clear_output();
    if (flags_.quiet && output_->format() == pb::Output::NONE) return;
    source_.SetFormat(output_->format(), flags_);
    source_.job.mutable_output()->set_changes(!flags_.quiet);
    source_.job.mutable_output()->set_incremental(flags_.incremental);
  }

  absl::Status RunBatch() {
    const absl::StatusOr<Sequence> sequence = source_.MakeSequence();
    if (!sequence.ok()) return source_.Locate(sequence.status());
    if (!output_) OpenOutput(sequence->size());
    // Rows on a terminal show progress well enough.
    const bool shows_bar = !flags_.from_stdin && (flags_.quiet || !StdoutIsTerminal());
    ProgressBar progress;
    return source_.Run(flags_.server, [&](pb::RenderSequenceResponse& response) {
      for (pb::Frame& frame : *response.mutable_frames()) {
        frame.set_index(frame.index() + offset_);
        RETURN_IF_ERROR(output_->Add(frame));
        frame.clear_data();
      }
      // A program that feeds views may open a frame's file as soon as it reads the row.
      if (flags_.from_stdin) RETURN_IF_ERROR(output_->Pause());
      for (const pb::Frame& frame : response.frames()) {
        if (!flags_.quiet)
          flags_.json ? PrintRaw(ToJsonLine(frame)) : PrintRow(frame, flags_.incremental);
      }
      if (shows_bar) progress.Show(response.done(), sequence->size());
      if (!response.claims().empty()) AddResult(response.claims(0), *sequence);
      return absl::OkStatus();
    });
  }

  void AddResult(pb::ClaimResult result, const Sequence& sequence) {
    if (claim_ && claim_->has_counterexample()) return;
    pb::Figures figures = claim_ ? claim_->figures() : pb::Figures();
    Accumulate(result.figures(), figures);
    if (result.has_counterexample()) reproduction_ = Locate(result, sequence);
    // A batch in which the camera stood still is judged by JudgeStillBatch.
    const bool counts = result.has_counterexample() || !IsStill(sequence);
    if (!claim_ || (counts && (!moved_ || claim_->holds() || result.has_counterexample())))
      claim_ = std::move(result);
    moved_ |= counts;
    *claim_->mutable_figures() = figures;
  }

  static bool IsStill(const Sequence& sequence) {
    return !sequence.Partner(sequence.size() - 1, Across::kCameras);
  }

  // Numbers a counterexample within the whole pan, and returns a command that shows it.
  std::string Locate(pb::ClaimResult& result, const Sequence& sequence) const {
    pb::Counterexample& example = *result.mutable_counterexample();
    std::string command = Reproduction(flags_, example, VariablesAt(sequence, example.index()));
    example.set_index(example.index() + offset_);
    return command;
  }

  // Lines that don't move the camera may come in a batch of their own, with nothing to compare
  // with. They are then held to a view one pixel along, so that none passes unseen.
  absl::Status JudgeStillBatch() {
    ASSIGN_OR_RETURN(const Sequence batch, source_.MakeSequence());
    if (!claim_ || still_failure_ || batch.size() == 1 || !IsStill(batch)) return absl::OkStatus();
    pb::Job as_it_was = source_.job;
    source_.job.clear_output();
    const Point camera = batch.CameraOf(0)->floor();
    Write(camera + Point{camera.x > 0 ? -1 : 1, 0},
          source_.job.mutable_frames()->mutable_script()->add_steps()->mutable_to());
    ASSIGN_OR_RETURN(const Sequence nudged, source_.MakeSequence());
    RETURN_IF_ERROR(source_.Run(flags_.server, [&](pb::RenderSequenceResponse& response) {
      if (response.claims().empty() || response.claims(0).holds()) return absl::OkStatus();
      still_failure_ = response.claims(0);
      if (still_failure_->has_counterexample()) Locate(*still_failure_, nudged);
      return absl::OkStatus();
    }));
    source_.job = std::move(as_it_was);
    return absl::OkStatus();
  }

  const PanFlags& flags_;
  PanDestination destination_;
  SceneJob source_;
  std::unique_ptr<PanOutput> output_;
  // Where this batch's first frame is in the whole pan.
  int64_t offset_ = 0;
  std::optional<pb::ClaimResult> claim_;
  // Whether the camera has moved in any batch.
  bool moved_ = false;
  std::optional<pb::ClaimResult> still_failure_;
  std::string reproduction_;
};

Outcome RunPan(const PanFlags& flags) {
  if (flags.quiet && flags.output.empty() && flags.contact_sheet.empty() && flags.stamps.empty()) {
    return Invalid("--quiet needs --stamp, -o or --sheet");
  }
  if (!flags.contact_sheet.empty() && !HasExtension(flags.contact_sheet, ".png"))
    return Invalid("--sheet: name a .png file");
  for (const char* extension : {".gif", ".jpg", ".mp4", ".webp"}) {
    if (HasExtension(flags.output, extension))
      return Invalid("-o: for one moving picture, end the name in .apng");
  }
  return RunWatching(flags, flags.script, [&]() -> Outcome {
    ASSIGN_OR_RETURN(SceneJob source, SceneJob::From(flags));
    return Pan(flags, std::move(source)).Run();
  });
}

}  // namespace

void AddPanCommand(Command program) {
  auto [command, flags] =
      program.Add("pan", "Move the camera, and check that layers stay put",
                  "frameproof pan --from 0,0 --to 40,0 --step 8 --stamp readout -o frames", RunPan);
  AddSceneFlags(command, flags);
  command.Option("--from", flags.from, "X,Y", "The first camera");
  command.Option("--to", flags.to, "X,Y", "The last camera").Needs("--from");
  command.Option("--script", flags.script, "FILE", "Or follow a camera script").Excludes("--from");
  command
      .Switch("--stdin", flags.from_stdin,
              "Or read a view from each line: X,Y [TICK] [NAME=VALUE]...")
      .Excludes("--from")
      .Excludes("--script")
      .Excludes("--watch");
  command.Option("--ticks-per-frame", flags.ticks_per_frame, "N", "Advance the tick too")
      .Excludes("--script")
      .Range(0, INT32_MAX);
  command.Option("--step", flags.step, "N", "Pixels between cameras; 1 by default")
      .Range(1, UINT32_MAX);
  command
      .Option("--subpixels", flags.subpixels, "N",
              "For a game, divide each pixel into N; --step then counts those")
      .Needs("--to")
      .Excludes("--ticks-per-frame");
  command.Option("--stamp", flags.stamps, "LAYER", "Check that this layer is pan-invariant");
  command.Option("--may-cover", flags.may_cover, "LAYER", "Let this later layer paint over it");
  command.Option(
      "-o,--output", flags.output, "PATH",
      "A folder for numbered PNGs; NAME.png or NAME.bin, to number; NAME.apng, one animation; "
      "or NAME.rows, the Playdate's changed rows");
  command.Option("--delay", flags.delay, "MS", "Of each frame of an animation; 33 by default")
      .Range(1, 65535);
  command.Option("--sheet", flags.contact_sheet, "FILE", "Or write one PNG of all the frames")
      .Excludes("--output");
  command.Option("--columns", flags.columns, "N", "Of that sheet")
      .Needs("--sheet")
      .Range(1, INT32_MAX);
  command.Switch("--incremental", flags.incremental,
                 "In one bit, redraw only what may differ, and say how much");
  command.Switch("-q,--quiet", flags.quiet, "Print no row for each frame, which is faster");
}

}  // namespace frameproof
