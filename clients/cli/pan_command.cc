#include "absl/strings/str_format.h"
#include "clients/cli/describe.h"
#include "clients/cli/files.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/scene_job.h"
#include "clients/cli/terminal.h"
#include "server/checks/words.h"
#include "server/engine/sequence.h"

namespace frameproof {
namespace {

// Names numbered files: "out" gives out/0000.png, and "out/f.bin" gives out/f-0000.bin.
class NumberedFiles {
 public:
  NumberedFiles(const std::string& path, int64_t count)
      : digits_(std::max(4, static_cast<int>(absl::StrCat(count - 1).size()))) {
    const bool named = FormatFor(path).ok();
    stem_ = named ? path.substr(0, path.size() - 4) + "-" : (fs::path(path) / "").native();
    extension_ = named ? path.substr(path.size() - 4) : ".png";
  }

  std::string At(int64_t index) const {
    return absl::StrFormat("%s%0*d%s", stem_, digits_, index, extension_);
  }

 private:
  int digits_;
  std::string stem_;
  std::string extension_;
};

void PrintRow(const pb::Frame& frame) {
  const bool stamped = !frame.stamps().empty();
  if (frame.index() == 0) {
    Print(" frame       x       y    tick  changed",
          stamped ? "  written  visible  under stamp" : "");
  }
  const pb::View& view = frame.view();
  const auto since_last = [&](int64_t count) {
    return frame.has_change() ? absl::StrCat(count) : "-";
  };
  std::string row =
      absl::StrFormat("%6d %7d %7d %7d %8s", frame.index(), view.camera().x(), view.camera().y(),
                      view.tick(), since_last(frame.change().changed_pixels()));
  for (int i = 0; i < frame.stamps_size(); ++i) {
    absl::StrAppendFormat(&row, " %8d %8d %12s", frame.stamps(i).written(),
                          frame.stamps(i).visible(),
                          since_last(frame.has_change() ? frame.change().stamp_pixels(i) : 0));
  }
  PrintLine(row);
}

// The same command, between the counterexample's two cameras alone.
std::string Reproduction(const PanFlags& flags, const pb::Counterexample& example) {
  std::string command = "frameproof pan";
  if (!flags.scene.empty()) absl::StrAppend(&command, " ", ShellWord(flags.scene));
  const auto add = [&](absl::string_view flag, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      if (!value.empty() && value != "0")
        absl::StrAppend(&command, " ", flag, "=", ShellWord(value));
    }
  };
  const pb::Point& to = example.view().camera();
  const pb::Point& from = example.has_earlier_view() ? example.earlier_view().camera() : to;
  add("--from", {absl::StrCat(from.x(), ",", from.y())});
  add("--to", {absl::StrCat(to.x(), ",", to.y())});
  add("--step", {absl::StrCat(flags.step)});
  add("--seed", {absl::StrCat(flags.seed)});
  add("--tick", {absl::StrCat(flags.tick)});
  add("--target", {example.view().target() == pb::ONE_BIT ? "one-bit" : ""});
  add("--size", {flags.size});
  add("--cells", {flags.cells});
  add("--shrub", flags.shrubs);
  add("--walker", flags.walkers);
  add("--var", flags.variables);
  add("--text", flags.texts);
  add("--stamp", flags.stamps);
  add("--may-cover", flags.may_cover);
  return command;
}

void PrintClaim(const PanFlags& flags, const pb::ClaimResult& claim) {
  if (flags.json) return PrintRaw(ToJsonLine(claim));
  const char* indent = "";
  for (const std::string& line : Describe(claim)) Print(std::exchange(indent, "  "), line);
  if (claim.has_counterexample())
    Print("  to see it again: ", Reproduction(flags, claim.counterexample()));
}

absl::Status AddPan(const PanFlags& flags, pb::Job& job) {
  pb::Pan& pan = *job.mutable_frames()->mutable_pan();
  RETURN_IF_ERROR(ParseFlag("--from", flags.from, pan.mutable_from()));
  RETURN_IF_ERROR(ParseFlag("--to", flags.to, pan.mutable_to()));
  pan.set_step(flags.step);
  if (!flags.stamps.empty()) {
    pb::PanInvariance& claim = *job.add_claims()->mutable_pan_invariance();
    claim.mutable_layers()->Add(flags.stamps.begin(), flags.stamps.end());
    claim.mutable_may_cover()->Add(flags.may_cover.begin(), flags.may_cover.end());
  }
  if (flags.quiet) job.clear_output();
  if (flags.quiet && flags.output.empty()) return absl::OkStatus();
  pb::Output& output = *job.mutable_output();
  output.set_changes(!flags.quiet);
  output.set_format(flags.output.empty() ? pb::Output::NONE
                                         : FormatFor(flags.output).value_or(pb::Output::PNG));
  if (output.format() == pb::Output::PLAYDATE && flags.target.empty()) {
    job.mutable_frames()->mutable_view()->set_target(pb::ONE_BIT);
  }
  return absl::OkStatus();
}

}  // namespace

Outcome RunPan(const PanFlags& flags) {
  if (flags.quiet && flags.output.empty() && flags.stamps.empty())
    return Invalid("--quiet needs --stamp or -o");
  ASSIGN_OR_RETURN(SceneJob source, SceneJob::From(flags));
  RETURN_IF_ERROR(AddPan(flags, source.job));
  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(source.job));
  const NumberedFiles files(flags.output, sequence.size());

  std::vector<pb::ClaimResult> claims;
  {
    // Rows on a terminal show progress well enough.
    ProgressBar progress(flags.quiet || !StdoutIsTerminal() ? sequence.size() : 0);
    int64_t done = 0;
    RETURN_IF_ERROR(source.Run(flags.server, [&](pb::RenderSequenceResponse& response) {
      for (pb::Frame& frame : *response.mutable_frames()) {
        if (!flags.output.empty())
          RETURN_IF_ERROR(WriteFile(files.At(frame.index()), frame.data()));
        frame.clear_data();
        if (!flags.quiet) flags.json ? PrintRaw(ToJsonLine(frame)) : PrintRow(frame);
      }
      progress.Add(response.done() - std::exchange(done, response.done()));
      claims.assign(response.claims().begin(), response.claims().end());
      return absl::OkStatus();
    }));
  }
  for (const pb::ClaimResult& claim : claims) PrintClaim(flags, claim);
  return std::ranges::all_of(claims, &pb::ClaimResult::passed) ? Exit::kHolds : Exit::kDiffers;
}

}  // namespace frameproof
