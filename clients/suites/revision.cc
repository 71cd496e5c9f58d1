#include "clients/suites/revision.h"

#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "clients/suites/git.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

using google::protobuf::Value;

// The first of them that is set, or "".
std::string Variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return "";
}

std::string Ask(const fs::path& checkout, std::vector<std::string> arguments) {
  return AskGit(checkout, std::move(arguments)).value_or("");
}

std::string Head(const fs::path& checkout) {
  return Ask(checkout, {"rev-parse", "--verify", "HEAD"});
}

// Of untracked files, only goldens count, since builds and reports leave others.
bool HasUncommittedChanges(const fs::path& checkout) {
  return !Ask(checkout, {"status", "--porcelain", "--untracked-files=no"}).empty() ||
         !Ask(checkout, {"ls-files", "--others", "--exclude-standard", "--", "*approved/*.png"})
              .empty();
}

int32_t Number(const std::string& text) {
  int32_t number = 0;
  return absl::SimpleAtoi(text, &number) ? std::max(number, 0) : 0;
}

const Value& Field(const Value& object, const std::string& name) {
  const auto& fields = object.struct_value().fields();
  return fields.contains(name) ? fields.at(name) : Value::default_instance();
}

// "main", for "origin/main", "refs/heads/main" or "refs/remotes/upstream/main".
std::string BranchIn(absl::string_view ref) {
  if (absl::ConsumePrefix(&ref, "refs/remotes/")) return std::string(ref.substr(ref.find('/') + 1));
  if (!absl::ConsumePrefix(&ref, "refs/heads/")) absl::ConsumePrefix(&ref, "origin/");
  return std::string(ref);
}

// HOST/OWNER/REPOSITORY. It has no user, password or port, so that every way to clone gives the
// same.
std::string ProjectAt(absl::string_view url) {
  const bool has_scheme = absl::StrContains(url, "://");
  if (has_scheme) url.remove_prefix(url.find("://") + 3);
  if (!absl::StartsWith(url, "/")) url.remove_prefix(url.rfind('@') + 1);
  url = url.substr(0, url.find_first_of("?#"));
  // An IPv6 address has colons within its brackets.
  const size_t host_end = url.find_first_of(":/", absl::StartsWith(url, "[") ? url.find(']') : 0);
  if (host_end == absl::string_view::npos) return std::string(url);
  absl::string_view path = url.substr(host_end + 1);
  if (has_scheme && url[host_end] == ':') path.remove_prefix(path.find('/') + 1);
  path = absl::StripSuffix(absl::StripSuffix(absl::StripPrefix(path, "/"), "/"), ".git");
  return absl::StrCat(absl::AsciiStrToLower(url.substr(0, host_end)), "/", path);
}

// GitHub Actions, and Gitea's, which sets the same variables.
Revision FromActions(const fs::path& checkout) {
  Revision revision{.branch = Variable({"GITHUB_HEAD_REF", "GITHUB_REF_NAME"}),
                    .commit = Variable({"GITHUB_SHA"}),
                    .base_branch = Variable({"GITHUB_BASE_REF"})};
  Value event;
  const absl::StatusOr<Bytes> file = ReadFile(Variable({"GITHUB_EVENT_PATH"}));
  if (!file.ok() || !google::protobuf::util::JsonStringToMessage(**file, &event).ok())
    return revision;
  const Value& request = Field(event, "pull_request");
  if (!request.has_struct_value()) return revision;
  // This event checks out the base branch unless told otherwise, which says nothing of the request.
  if (Variable({"GITHUB_EVENT_NAME"}) == "pull_request_target" &&
      Head(checkout) == revision.commit &&
      revision.commit != Field(Field(request, "head"), "sha").string_value()) {
    return {.branch = revision.base_branch, .commit = revision.commit};
  }
  const double number = Field(request, "number").number_value();
  return {.branch = Field(Field(request, "head"), "ref").string_value(),
          .commit = Field(Field(request, "head"), "sha").string_value(),
          .base_branch = Field(Field(request, "base"), "ref").string_value(),
          .pull_request = static_cast<int32_t>(std::clamp<double>(number, 0, INT32_MAX))};
}

Revision FromGitLab() {
  return {.branch = Variable({"CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "CI_COMMIT_REF_NAME"}),
          // The first is set only where a merge is checked out.
          .commit = Variable({"CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", "CI_COMMIT_SHA"}),
          .base_branch = Variable({"CI_MERGE_REQUEST_TARGET_BRANCH_NAME"}),
          .pull_request = Number(Variable({"CI_MERGE_REQUEST_IID"}))};
}

Revision FromJenkins(const fs::path& checkout) {
  Revision revision{.branch = Variable({"CHANGE_BRANCH", "BRANCH_NAME"}),
                    .commit = Variable({"GIT_COMMIT"}),
                    .base_branch = Variable({"CHANGE_TARGET"}),
                    .pull_request = Number(Variable({"CHANGE_ID"}))};
  if (revision.branch.empty()) revision.branch = BranchIn(Variable({"GIT_BRANCH"}));
  if (revision.pull_request == 0) return revision;
  // Jenkins may merge the target into the request's head, and commits that under this address.
  const std::vector<std::string> words =
      absl::StrSplit(Ask(checkout, {"log", "-1", "--no-show-signature", "--format=%ce %P"}), ' ');
  if (words.size() == 3 && words[0] == "nobody@nowhere") revision.commit = words[1];
  return revision;
}

Revision FromOtherSystems() {
  return {.branch = Variable({"BUILDKITE_BRANCH", "CIRCLE_BRANCH"}),
          .commit = Variable({"CIRCLE_SHA1"})};
}

std::string RemoteOf(const fs::path& checkout) {
  const std::vector<std::string> names = absl::StrSplit(Ask(checkout, {"remote"}), '\n');
  const std::string name = std::ranges::count(names, "origin") > 0 ? "origin" : names[0];
  std::string url = Ask(checkout, {"remote", "get-url", "--", name});
  if (!url.empty()) return url;
  // A job's container may have no git, or one that distrusts the checkout's owner.
  const std::string on_github = Variable({"GITHUB_REPOSITORY"});
  return on_github.empty() ? Variable({"CI_PROJECT_URL", "GIT_URL"})
                           : absl::StrCat(Variable({"GITHUB_SERVER_URL"}), "/", on_github);
}

Revision FromGit(const fs::path& checkout, const std::string& base) {
  const std::string remote = RemoteOf(checkout);
  const std::string base_ref =
      Ask(checkout, {"rev-parse", "--symbolic-full-name", "--verify", "--end-of-options",
                     base.empty() ? "origin/HEAD" : base});
  // Such a run must not open the gate of a commit that fails.
  const bool is_dirty = !base.empty() && HasUncommittedChanges(checkout);
  return {.project = remote.empty() ? checkout.filename().native() : ProjectAt(remote),
          .branch = BranchIn(Ask(checkout, {"symbolic-ref", "HEAD"})),
          .commit = Head(checkout) + (is_dirty ? "-dirty" : ""),
          .base_branch = base_ref.starts_with("refs/") ? BranchIn(base_ref) : ""};
}

}  // namespace

Revision Complete(Revision given, const std::optional<fs::path>& checkout,
                  const std::string& base) {
  const fs::path folder = checkout.value_or(".");
  for (const Revision& known :
       {FromActions(folder), FromGitLab(), FromOtherSystems(), FromJenkins(folder),
        checkout ? FromGit(folder, base) : Revision()}) {
    for (const auto part :
         {&Revision::project, &Revision::branch, &Revision::commit, &Revision::base_branch}) {
      if ((given.*part).empty()) given.*part = Printable(known.*part);
    }
    if (given.pull_request == 0) given.pull_request = known.pull_request;
  }
  // A fork's branch may have the name of its target.
  if (given.base_branch == given.branch && given.pull_request == 0) given.base_branch.clear();
  return given;
}

std::string CurrentCommit() {
  const std::string commit = Variable({"GITHUB_SHA", "CI_COMMIT_SHA", "CIRCLE_SHA1"});
  return commit.empty() ? Head(".") : commit;
}

}  // namespace frameproof
