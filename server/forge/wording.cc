#include "server/forge/wording.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

// GitHub takes 65,536 characters. The rest is for headings and links.
constexpr size_t kListBytes = 45'000;
constexpr size_t kLongestText = 400;
constexpr size_t kLongestVariant = 100;

// Requires UTF-8.
std::string Shortened(std::string text, size_t most_bytes) {
  if (text.size() <= most_bytes) return text;
  while ((text[most_bytes] & 0xC0) == 0x80) --most_bytes;
  text.resize(most_bytes);
  return text + "...";
}

// Only code is safe: a forge looks for mentions and references in text whatever was escaped.
std::string Code(absl::string_view text, size_t most_bytes = kLongestText) {
  const std::string inert =
      absl::StrReplaceAll(Printable(text.substr(0, 2 * most_bytes)), {{"`", "\\x60"}});
  return absl::StrCat("` ", Shortened(inert, most_bytes), " `");
}

std::string Headline(const pb::Run& run) {
  if (!run.passed()) return "Failed";
  if (run.gate() == pb::Run::CLOSED) return "A changed golden was rejected";
  if (run.gate() == pb::Run::OPEN) return "Passed, with nothing left to review";
  if (run.shard_count() > 0) return "One shard passed; publish the merged run";
  if (run.filtered()) return "Some cases passed; publish a run with no filter";
  if (run.undecided() > 0) return "Changed goldens await review";
  return "Passed, but its goldens weren't compared; check with --base";
}

std::string Counts(std::initializer_list<std::pair<int, const char*>> counts,
                   absl::string_view title) {
  std::vector<std::string> parts;
  for (const auto& [count, words] : counts) {
    if (count > 0) parts.push_back(absl::StrCat(Grouped(count), " ", words));
  }
  return parts.empty() ? "" : absl::StrCat(" ", title, ": ", absl::StrJoin(parts, ", "), ".");
}

std::string List(absl::string_view title, const std::vector<std::string>& items, int total,
                 size_t most_bytes) {
  if (total == 0) return "";
  std::string list = absl::StrCat("\n**", title, "**\n\n");
  int listed = 0;
  for (const std::string& item : items) {
    if (listed == kMostListed || list.size() + item.size() > most_bytes) break;
    absl::StrAppend(&list, "- ", item, "\n");
    ++listed;
  }
  if (listed < total) absl::StrAppend(&list, "- and ", Grouped(total - listed), " more\n");
  return list;
}

std::string PartFor(const pb::Run& run, const pb::Report& report, size_t list_bytes) {
  std::vector<std::string> groups;
  std::vector<std::string> claims;
  std::vector<std::string> errors;
  for (const pb::ChangeGroup& group : report.groups())
    groups.push_back(absl::StrCat(Counted(group.frames(), "frame"), ": ", Code(group.words())));
  for (const pb::CaseReport& test : report.cases()) {
    const std::string title = Code(absl::StrCat(test.suite(), ": ", test.name()));
    if (!test.error().empty()) errors.push_back(absl::StrCat(title, ": ", Code(test.error())));
    for (const pb::ClaimReport& claim : test.claims()) {
      const pb::ClaimResult& result = claim.result();
      if (result.passed()) continue;
      claims.push_back(
          absl::StrCat(title, ", ", Code(result.name()), ": ",
                       result.holds() ? "holds, but must fail" : Code(result.reason())));
    }
  }
  const pb::Totals& totals = run.totals();
  const std::string name = absl::StrCat("Run ", run.id());
  return absl::StrCat(
      "### Frameproof",
      report.variant().empty() ? "" : " on " + Code(report.variant(), kLongestVariant), ": ",
      Headline(run), "\n\n",
      run.url().empty() ? name : absl::StrCat("[", name, "](", run.url(), ")"), ", of ",
      run.commit(), ".",
      Counts({{totals.passed(), "passed"},
              {totals.changed(), "changed"},
              {totals.new_(), "new"},
              {totals.obsolete(), "obsolete"},
              {totals.unreadable(), "unreadable"}},
             "Frames"),
      Counts({{run.undecided(), "undecided"},
              {run.accepted(), "accepted"},
              {run.rejected(), "rejected"}},
             "Review"),
      "\n",
      run.passed() || run.accepted() == 0
          ? ""
          : absl::StrCat("\nTo take what was accepted, run `frameproof approve --run ", run.id(),
                         "`, then commit and push.\n"),
      List("Changes", groups, report.groups_size(), list_bytes / 3),
      List("Failed claims", claims, totals.claims_failed(), list_bytes / 3),
      List("Errors", errors, totals.errors(), list_bytes / 3), "\n");
}

}  // namespace

CommitStatus StatusOf(const pb::Run& run, const std::string& variant) {
  const char* unsettled = run.gate() == pb::Run::CLOSED ? "failure" : "pending";
  return {.context = variant.empty()
                         ? "frameproof"
                         : "frameproof/" + Shortened(Printable(variant), kLongestVariant),
          .state = run.gate() == pb::Run::OPEN ? "success" : unsettled,
          .description = absl::StrCat("Run ", run.id(), ": ", Headline(run)),
          .url = run.url()};
}

std::string CommentOn(std::vector<pb::GetRunResponse> runs) {
  std::ranges::sort(runs, {}, [](const pb::GetRunResponse& page) {
    return std::pair(page.run().gate() == pb::Run::OPEN, page.report().variant());
  });
  const size_t shown = std::min<size_t>(runs.size(), kMostListed);
  std::string comment;
  for (size_t i = 0; i < shown; ++i)
    comment += PartFor(runs[i].run(), runs[i].report(), kListBytes / shown);
  if (shown < runs.size())
    absl::StrAppend(&comment, "Variants not shown: ", runs.size() - shown, ".");
  return comment;
}

}  // namespace frameproof
