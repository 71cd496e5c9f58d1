#include "clients/cli/commands/diff.h"

#include <chrono>
#include <map>

#include "absl/strings/str_join.h"
#include "clients/cli/flags/flag_values.h"
#include "clients/cli/output/run_output.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/backend.h"
#include "clients/files/picture_files.h"
#include "clients/suites/reports/wording.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "server/checks/compare/difference.h"
#include "server/checks/compare/digest.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

struct DiffFlags : CommonFlags, PublishFlags {
  std::string golden;
  std::string actual;
  std::optional<int32_t> max_pixels;
  std::optional<int32_t> max_channel;
  std::vector<std::string> ignore;
  std::vector<std::string> regions;
  std::string output;
  std::string out;
};

absl::Status ReadOptions(const DiffFlags& flags, pb::DiffOptions& options) {
  pb::Tolerance& tolerance = *options.mutable_tolerance();
  if (flags.max_pixels) tolerance.set_pixels(*flags.max_pixels);
  if (flags.max_channel) tolerance.set_channel(*flags.max_channel);
  options.set_image(!flags.output.empty() || !flags.out.empty() || flags.publish);
  RETURN_IF_ERROR(ParseFlags("--ignore", flags.ignore, tolerance.mutable_ignore()));
  return ParseFlags("--region", flags.regions, options.mutable_regions());
}

// Joins a frame that has no golden of its own name to one that is spelt otherwise: a PNG, or with
// its accents apart. Failing that, it takes the name under which it can be approved.
void PairLoosely(std::map<std::string, pb::DiffJob::Pair>& pairs) {
  std::map<std::string, std::string> lone_goldens;
  std::vector<std::string> lone_frames;
  for (const auto& [name, pair] : pairs) {
    if (!pair.has_after()) lone_goldens[ComposedName(name)] = name;
    if (!pair.has_before()) lone_frames.push_back(name);
  }
  for (const std::string& name : lone_frames) {
    std::string golden =
        CanBeGolden(name) ? name : fs::path(name).replace_extension(".png").native();
    for (const std::string& spelling : {name, golden}) {
      if (const auto found = lone_goldens.find(ComposedName(spelling)); found != lone_goldens.end())
        golden = found->second;
    }
    if (pairs[golden].has_after()) continue;
    pairs[golden].mutable_after()->Swap(pairs[name].mutable_after());
    pairs.erase(name);
  }
}

// Pairs the frames of two folders by their paths, and adds any other picture to `unread`. Returns
// the pairs' names.
absl::StatusOr<std::vector<std::string>> PairFolders(const DiffFlags& flags, pb::DiffJob& job,
                                                     std::map<std::string, std::string>& unread) {
  std::map<std::string, pb::DiffJob::Pair> pairs;
  for (const std::string* folder : {&flags.golden, &flags.actual}) {
    if (!flags.out.empty() && IsWithin(flags.out, *folder))
      return Invalid("--out: ", flags.out, " is in ", *folder, ", which is being compared");
    // One folder may hold the other.
    const fs::path other = folder == &flags.golden ? flags.actual : flags.golden;
    const auto is_other = [&](const fs::path& path, bool is_folder) {
      std::error_code absent;
      return is_folder && fs::equivalent(*folder / path, other, absent);
    };
    ASSIGN_OR_RETURN(const auto pictures, ListPictures(*folder, is_other));
    const std::string prefix = fs::path(*folder) / "";
    for (const auto& [file, kind] : pictures) {
      if (kind == PictureKind::kOther) {
        unread[file] = prefix + file;
        continue;
      }
      pb::DiffJob::Pair& pair = pairs[file];
      (folder == &flags.golden ? pair.mutable_before() : pair.mutable_after())
          ->set_name(prefix + file);
    }
  }
  for (const auto& [file, path] : unread) pairs.erase(file);
  PairLoosely(pairs);
  if (pairs.empty() && unread.empty())
    return Invalid("nothing to compare: neither folder has a picture");
  std::vector<std::string> names;
  for (auto& [name, pair] : pairs) {
    const std::string& golden = pair.before().name();
    const std::string& actual = pair.after().name();
    if (golden != actual && ChangeTogether(golden, actual))
      return Invalid(golden, " and ", actual, " are one file, so nothing would be checked");
    names.push_back(Printable(name));
    job.add_pairs()->Swap(&pair);
  }
  return names;
}

// Approving needs it, and the engine gives digests only for pairs that it compared.
void AddDigestOfLoneFile(const pb::DiffJob::Pair& pair, pb::Comparison& comparison) {
  Image image;
  if (comparison.verdict() == pb::NEW && ReadFrameAt(pair.after().name(), image).ok())
    comparison.set_after_digest(Digest(image));
  if (comparison.verdict() == pb::OBSOLETE && ReadFrameAt(pair.before().name(), image).ok())
    comparison.set_before_digest(Digest(image));
}

absl::StatusOr<pb::Report> Compare(const DiffFlags& flags, const pb::DiffJob& job,
                                   const std::vector<std::string>& names, const ReportFolder& out) {
  pb::Report report;
  report.set_complete(IsFolder(flags.golden));
  const fs::path goldens =
      report.complete() ? fs::path(flags.golden) : fs::path(flags.golden).parent_path();
  report.set_golden_folder(Printable(FromHere(goldens.empty() ? "." : goldens)));
  pb::CaseReport& test = *report.add_cases();
  test.set_name(Printable(flags.actual));
  if (job.pairs().empty()) return report;
  const auto start = std::chrono::steady_clock::now();
  ASSIGN_OR_RETURN(const std::unique_ptr<Backend> backend, Backend::Open(flags.server));
  RETURN_IF_ERROR(backend->Run(job, [&](pb::DiffManyResponse& response) {
    for (pb::Comparison& comparison : *response.mutable_comparisons()) {
      const pb::DiffJob::Pair& pair = job.pairs(test.frames_size());
      pb::FrameReport& frame = *test.add_frames();
      frame.set_name(names[test.frames_size() - 1]);
      if (flags.json || out.keeps()) frame.set_golden(Printable((goldens / frame.name()).native()));
      frame.mutable_comparison()->Swap(&comparison);
      const std::string& image = frame.comparison().difference().image();
      if (!flags.output.empty() && !image.empty())
        RETURN_IF_ERROR(WriteOutput(flags.output, image));
      if (!out.keeps() || IsExactMatch(frame.comparison())) continue;
      AddDigestOfLoneFile(pair, *frame.mutable_comparison());
      const absl::StatusOr<Bytes> actual = ReadFile(pair.after().name());
      RETURN_IF_ERROR(out.KeepImages(test, pair.after().name(),
                                     actual.ok() ? absl::string_view(**actual) : "",
                                     pair.before().name(), frame));
    }
    return absl::OkStatus();
  }));
  test.set_seconds(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return report;
}

Outcome TellOfOnePair(const DiffFlags& flags, pb::Comparison comparison) {
  if (comparison.verdict() == pb::UNREADABLE) return Invalid(comparison.error());
  pb::Difference& difference = *comparison.mutable_difference();
  difference.clear_image();
  difference.mutable_region_pixels()->Resize(static_cast<int>(flags.regions.size()), 0);
  const bool passed = comparison.verdict() == pb::PASSED;
  if (flags.json) {
    PrintRaw(ToJson(difference));
  } else if (difference.explanation().empty()) {
    Print("equal");
  } else {
    Print(passed ? "within the tolerance: " : "changed: ", DifferenceInWords(difference));
    for (size_t i = 0; i < flags.regions.size(); ++i) {
      Print("  in ", flags.regions[i], ": ",
            Counted(difference.region_pixels(static_cast<int>(i)), "pixel"));
    }
  }
  return passed ? Exit::kHolds : Exit::kDiffers;
}

Outcome RunDiff(const DiffFlags& flags) {
  for (const std::string* path : {&flags.golden, &flags.actual}) {
    if (!Exists(*path)) return Invalid(*path, ": there is no such file or folder");
  }
  const bool folders = IsFolder(flags.golden);
  if (folders != IsFolder(flags.actual))
    return Invalid("compare two files or two folders, not one of each");
  if (folders && !flags.output.empty())
    return Invalid("-o is for two files; for folders, give --out DIR");

  if (!flags.output.empty() &&
      (!HasExtension(flags.output, ".png") || IsWithin(flags.golden, flags.output) ||
       IsWithin(flags.actual, flags.output))) {
    return Invalid("-o: name a .png file other than the two being compared");
  }

  pb::DiffJob job;
  RETURN_IF_ERROR(ReadOptions(flags, *job.mutable_options()));
  std::vector<std::string> names = {Printable(fs::path(flags.golden).filename().native())};
  std::map<std::string, std::string> unread;
  if (folders) {
    ASSIGN_OR_RETURN(names, PairFolders(flags, job, unread));
  } else {
    pb::DiffJob::Pair& pair = *job.add_pairs();
    pair.mutable_before()->set_name(flags.golden);
    pair.mutable_after()->set_name(flags.actual);
  }
  ASSIGN_OR_RETURN(const RunOutput out, RunOutput::Open(flags, flags, flags.out));
  ASSIGN_OR_RETURN(pb::Report report, Compare(flags, job, names, out.folder()));
  for (const auto& [name, path] : unread) {
    pb::FrameReport& frame = *report.mutable_cases(0)->add_frames();
    frame.set_name(Printable(name));
    frame.mutable_comparison()->set_verdict(pb::UNREADABLE);
    frame.mutable_comparison()->set_error(Printable(CannotCompare(path).message()));
  }
  if (folders || flags.publish) return out.Deliver(report);
  Conclude(report);
  RETURN_IF_ERROR(out.folder().Write(report));
  return TellOfOnePair(flags, report.cases(0).frames(0).comparison());
}

}  // namespace

void AddDiffCommand(Command program) {
  auto [command, flags] = program.Add("diff", "Compare two frames, or two folders of them",
                                      "frameproof diff golden.png actual.png -o diff.png", RunDiff);
  AddCommonFlags(command, flags);
  command.Option("golden", flags.golden, "PATH", "A picture, a raw Playdate frame or a folder")
      .Required();
  command.Option("actual", flags.actual, "PATH", "Likewise").Required();
  command.Option("--max-pixels", flags.max_pixels, "N", "Let this many pixels differ");
  command
      .Option("--max-channel", flags.max_channel, "N",
              "Overlook changes up to this in every channel")
      .RangeInHelp(0, 254);
  command.Option("--ignore", flags.ignore, "X,Y,W,H", "Overlook this region");
  command.Option("--region", flags.regions, "X,Y,W,H",
                 "Count the changed pixels in this region too");
  command.Option("-o,--output", flags.output, "FILE",
                 "Write a PNG of the difference, if there is one");
  command.Option("--out", flags.out, "DIR", "Write reports, and pictures of each failure");
  AddPublishFlags(command, flags);
}

}  // namespace frameproof
