#include "clients/suites/suite.h"

#include <map>

#include "clients/cpp/job_paths.h"
#include "clients/games/live_game.h"
#include "clients/suites/captures/capture_command.h"
#include "clients/suites/captures/capture_files.h"
#include "renderer/base/field_path.h"
#include "renderer/base/sha256.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "server/engine/sequence/sequence.h"
#include "server/messages/shown_variables.h"

namespace frameproof {
namespace {

// Finds names that one file system or another would take for the same file.
class NameClashes {
 public:
  absl::Status Add(const std::string& name) {
    if (name.empty()) return Invalid("a name is needed");
    if (Printable(name) != name)
      return Invalid(Quoted(name), " has a control character; in a path, write / for \\");
    const auto [other, is_new] = names_.emplace(FoldedName(name), name);
    if (is_new) return absl::OkStatus();
    if (other->second == name)
      return Invalid(Quoted(name), " is the name of two; give each its own");
    return Invalid(Quoted(other->second), " and ", Quoted(name),
                   " would be one file where case and accents' spelling don't count; rename one");
  }

 private:
  std::map<std::string, std::string> names_;
};

// The same whether git checked the file out with LF or CRLF.
std::string HashOfLines(absl::string_view text) {
  std::string lines;
  for (const absl::string_view line : TextLines(text)) absl::StrAppend(&lines, line, "\n");
  return Sha256(lines);
}

absl::Status ReadSource(const pb::Case& test, const std::string& suite, CasePlan& plan) {
  const auto beside = [](const std::string& file) {
    return [file](std::string& path) { path = Beside(file, path); };
  };
  pb::Job& job = plan.job;
  switch (test.source_case()) {
    case pb::Case::SOURCE_NOT_SET:
      break;
    case pb::Case::kGame: {
      const fs::path directory =
          Beside(suite, test.game().directory().empty() ? "." : test.game().directory());
      ASSIGN_OR_RETURN(plan.game, In("game", SetUpGame(test.game(), directory)));
      break;
    }
    case pb::Case::kInlineScene:
      ForEachPath(*job.mutable_scene() = test.inline_scene(), beside(suite));
      break;
    case pb::Case::kInlineCapture:
      ForEachPath(*job.mutable_capture() = test.inline_capture(), beside(suite));
      break;
    case pb::Case::kScene: {
      const Suite::SceneFile& file = plan.suite->scenes->Get(test.scene(), [&] {
        Suite::SceneFile read;
        read.source = ReadSceneFile(Beside(suite, test.scene()), read.scene);
        return read;
      });
      ASSIGN_OR_RETURN(plan.source, AtField("scene", file.source));
      *job.mutable_scene() = file.scene;
      break;
    }
    case pb::Case::kCapture: {
      ASSIGN_OR_RETURN(plan.source, AtField("capture", ReadCapture(suite, test.capture(),
                                                                   *job.mutable_capture())));
      break;
    }
  }
  for (const pb::Claim& claim : test.claims())
    ForEachPath(*job.add_claims() = claim, beside(suite));
  return absl::OkStatus();
}

absl::Status Fill(const pb::Case& test, CasePlan& plan) {
  RETURN_IF_ERROR(CaptureCommand::Validate(test));
  RETURN_IF_ERROR(ReadSource(test, plan.suite->file.path(), plan));
  pb::Job& job = plan.job;
  if (test.has_frames()) *job.mutable_frames() = test.frames();
  if (!test.script().empty()) {
    if (test.frames().has_script())
      return InvalidField("script", "give this or `frames.script`, not both");
    ASSIGN_OR_RETURN(plan.script,
                     AtField("script", ReadMessage(Beside(plan.suite->file.path(), test.script()),
                                                   *job.mutable_frames()->mutable_script())));
  }
  if (plan.game) AddPlayedTicks(test.game(), *job.mutable_frames());
  if (test.has_simulator()) *job.mutable_simulator() = test.simulator();
  *job.mutable_tolerance() = plan.suite->message.tolerance();
  if (test.has_tolerance()) job.mutable_tolerance()->clear_ignore();
  job.mutable_tolerance()->MergeFrom(test.tolerance());

  ASSIGN_OR_RETURN(const Sequence sequence, Sequence::Of(job, plan.game.has_value()));
  plan.frame_count = sequence.size();
  if (test.has_goldens() && !test.goldens()) {
    return test.claims().empty()
               ? InvalidField("goldens", "with no goldens and no claims, the case checks nothing")
               : absl::OkStatus();
  }
  if (sequence.size() > limits::kGoldens) {
    return InvalidField("frames", Grouped(sequence.size()), " goldens are past the limit of ",
                        Grouped(limits::kGoldens), "; for a sweep, say `goldens: false`");
  }
  NameClashes clashes;
  for (int64_t i = 0; i < sequence.size(); ++i) {
    RETURN_IF_ERROR(
        AtField("frames", clashes.Add(plan.frame_names.emplace_back(sequence.Name(i)))));
  }
  return absl::OkStatus();
}

// For what OutOf gives: whether the fault is inside the part, and not the part as a whole.
bool IsAboutField(const std::optional<absl::Status>& error) {
  return error && !FieldOf(*error).empty();
}

}  // namespace

absl::StatusOr<Suite> Suite::Read(const std::string& path) {
  pb::Suite message;
  ASSIGN_OR_RETURN(MessageFile file, ReadMessage(path, message));
  if (message.cases().empty())
    return Invalid(path, ": the suite has no cases, so there is nothing to check");
  NameClashes clashes;
  for (int i = 0; i < message.cases_size(); ++i) {
    const absl::Status status =
        AtField(Item("cases", i) + ".name", clashes.Add(message.cases(i).name()));
    if (!status.ok()) return file.Locate(status);
  }
  std::string sha256 = HashOfLines(file.text());
  return Suite{std::move(message), std::move(file), std::move(sha256)};
}

absl::StatusOr<CasePlan> CasePlan::Make(const Suite& suite, int index) {
  CasePlan plan{&suite, index};
  const absl::Status status = Fill(suite.message.cases(index), plan);
  if (!status.ok()) return plan.Locate(status);
  return plan;
}

absl::Status CasePlan::Locate(const absl::Status& fault) const {
  if (!absl::IsInvalidArgument(fault)) return fault;
  const absl::Status error = BlameTextForUnsetVariable(job.scene(), fault);
  if (const auto inner = OutOf("frames.script", error); script && IsAboutField(inner))
    return script->Locate(*inner);
  const std::string in_suite = Item("cases", index);
  for (const std::string part : {"scene", "capture"}) {
    const std::optional<absl::Status> inner = OutOf(part, error);
    if (!IsAboutField(inner)) continue;
    if (source) return source->Locate(*inner);
    if (!suite->message.cases(index).has_scene())
      return suite->file.Locate(In("inline_" + part, *inner), in_suite);
    // The case names a Tiled map, so the user never wrote the scene around it.
    return suite->file.Locate(AtField(part, OutOf("maps[0].file", *inner).value_or(*inner)),
                              in_suite);
  }
  return suite->file.Locate(error, in_suite);
}

}  // namespace frameproof
