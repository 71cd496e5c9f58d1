#include "server/forge/messenger.h"

#include "renderer/base/words.h"

namespace frameproof {
namespace {

constexpr size_t kMostCached = 4096;

// The history's errors pass, but for a run that was evicted.
template <typename T>
absl::StatusOr<T> Retriable(absl::StatusOr<T> result) {
  if (result.ok() || absl::IsNotFound(result.status())) return result;
  return absl::UnavailableError(result.status().message());
}

absl::StatusOr<pb::GetRunResponse> ReadPage(History& history, int32_t id,
                                            const std::string& token = "") {
  pb::GetRunRequest request;
  request.set_run(id);
  request.set_page_token(token);
  return Retriable(history.Answer(request));
}

absl::StatusOr<pb::ListRunsResponse> ListRuns(History& history, const std::string& project,
                                              const std::string& branch,
                                              const std::string& commit) {
  pb::ListRunsRequest request;
  request.set_project(project);
  request.set_branch(branch);
  request.set_commit(commit);
  request.set_page_size(1000);
  return Retriable(history.Answer(request));
}

}  // namespace

absl::Status Messenger::Tell(int32_t id) {
  if (variants_.size() > kMostCached) {
    variants_.clear();
    statuses_.clear();
  }
  ASSIGN_OR_RETURN(const pb::GetRunResponse page, ReadPage(history_, id));
  const pb::Run& run = page.run();
  const std::optional<std::string> repository = address_.RepositoryOf(run.project());
  if (!repository) {
    return Invalid("its project, ", Quoted(run.project()), ", is not ", address_.remote_host,
                   "/OWNER/REPOSITORY");
  }
  if (!IsCommitHash(run.commit()))
    return Invalid("its commit, ", Quoted(run.commit()), ", is not a whole hash");
  ASSIGN_OR_RETURN(const Runs newest, NewestRuns(run.project(), run.commit()));
  const auto speaker = newest.find(page.report().variant());
  if (speaker == newest.end() || speaker->second.id() != id) return absl::OkStatus();

  // Either may work without the other.
  const absl::Status status = SetStatus(*repository, speaker->second, speaker->first);
  const absl::Status comment = SetComment(*repository, run, newest);
  if (status.ok() || comment.ok()) return status.ok() ? comment : status;
  return {absl::IsUnavailable(status) ? status.code() : comment.code(),
          absl::StrCat(status.message(), "; ", comment.message())};
}

absl::StatusOr<Messenger::Runs> Messenger::NewestRuns(const std::string& project,
                                                      const std::string& commit) {
  ASSIGN_OR_RETURN(const pb::ListRunsResponse list, ListRuns(history_, project, "", commit));
  Runs newest;
  for (const pb::Run& run : list.runs()) {
    if (run.commit() != commit) continue;
    if (!variants_.contains(run.id())) {
      const absl::StatusOr<pb::GetRunResponse> page = ReadPage(history_, run.id());
      if (absl::IsNotFound(page.status())) continue;
      RETURN_IF_ERROR(page.status());
      variants_[run.id()] = page->report().variant();
    }
    newest.try_emplace(variants_[run.id()], run);
  }
  return newest;
}

absl::StatusOr<bool> Messenger::IsOutdated(const pb::Run& run, const PullRequest& pull) {
  if (run.commit() == pull.head_commit) return false;
  ASSIGN_OR_RETURN(const Runs of_head, NewestRuns(run.project(), pull.head_commit));
  if (!of_head.empty()) return true;
  ASSIGN_OR_RETURN(const pb::ListRunsResponse list,
                   ListRuns(history_, run.project(), run.branch(), ""));
  for (const pb::Run& other : list.runs()) {
    if (other.pull_request() == pull.number || (other.pull_request() == 0 && !run.branch().empty()))
      return other.commit() != run.commit();
  }
  return false;
}

absl::StatusOr<pb::GetRunResponse> Messenger::ReadFailures(int32_t id) {
  ASSIGN_OR_RETURN(pb::GetRunResponse page, ReadPage(history_, id));
  pb::GetRunResponse failures = page;
  failures.mutable_report()->clear_cases();
  int claims = std::min(page.run().totals().claims_failed(), kMostListed);
  int errors = std::min(page.run().totals().errors(), kMostListed);
  std::pair<std::string, std::string> last_case;
  while (true) {
    for (const pb::CaseReport& test : page.report().cases()) {
      // A case may go on over several pages.
      const std::pair name(test.suite(), test.name());
      const bool is_repeat = std::exchange(last_case, name) == name && !name.second.empty();
      pb::CaseReport kept;
      if (!is_repeat && !test.error().empty() && errors-- > 0) kept.set_error(test.error());
      for (const pb::ClaimReport& claim : test.claims()) {
        if (!claim.result().passed() && claims-- > 0) *kept.add_claims() = claim;
      }
      if (kept.error().empty() && kept.claims().empty()) continue;
      kept.set_suite(test.suite());
      kept.set_name(test.name());
      *failures.mutable_report()->add_cases() = std::move(kept);
    }
    if (page.next_page_token().empty() || (claims <= 0 && errors <= 0)) return failures;
    ASSIGN_OR_RETURN(page, ReadPage(history_, id, page.next_page_token()));
  }
}

absl::Status Messenger::SetStatus(const std::string& repository, const pb::Run& run,
                                  const std::string& variant) {
  const CommitStatus status = StatusOf(run, variant);
  if (statuses_[run.id()] == status) return absl::OkStatus();
  // A call that fails may still have arrived.
  statuses_.erase(run.id());
  RETURN_IF_ERROR(forge_.SetStatus(repository, run.commit(), status));
  statuses_[run.id()] = status;
  return absl::OkStatus();
}

absl::Status Messenger::SetComment(const std::string& repository, const pb::Run& run,
                                   const Runs& newest) {
  ASSIGN_OR_RETURN(const std::optional<PullRequest> pull, forge_.FindPullRequest(repository, run));
  if (!pull) return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool outdated, IsOutdated(run, *pull));
  if (outdated) return absl::OkStatus();
  std::vector<pb::GetRunResponse> runs;
  for (const auto& [variant, each] : newest) {
    ASSIGN_OR_RETURN(runs.emplace_back(), ReadFailures(each.id()));
  }
  return forge_.SetComment(repository, pull->number, CommentOn(std::move(runs)));
}

}  // namespace frameproof
