#include "server/forge/forge.h"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/status.h"

namespace frameproof {
namespace {

using Json = nlohmann::json;

// It doesn't show, and tells our comment from others by the same account.
constexpr absl::string_view kMarker = "<!-- frameproof -->";
constexpr int kMostPages = 100;

// A field that is missing, or null, is "" or 0.
std::string Text(const Json& object, const char* path) {
  const Json::json_pointer field(path);
  return object.contains(field) && object[field].is_string() ? object[field].get<std::string>()
                                                             : "";
}

int64_t Number(const Json& object, const char* path) {
  const Json::json_pointer field(path);
  return object.contains(field) && object[field].is_number_integer() ? object[field].get<int64_t>()
                                                                     : 0;
}

// A proxy may answer for a forge that is down.
absl::Status NotTheApi(const std::string& path) {
  return absl::UnavailableError(absl::StrCat("GET /", path, ": the reply is not a forge's"));
}

absl::StatusOr<Json> GetObject(ForgeConnection& connection, const std::string& path) {
  ASSIGN_OR_RETURN(const ForgeConnection::Reply reply, connection.Call("GET", path));
  Json object = Json::parse(reply.body, nullptr, false);
  if (Number(object, "/id") == 0) return NotTheApi(path);
  return object;
}

// Stops when `visit` returns true. Pages are asked for by number, so no link's address is called.
absl::Status Search(ForgeConnection& connection, const std::string& path,
                    const std::function<bool(const Json&)>& visit) {
  for (int page = 1; page <= kMostPages; ++page) {
    // GitHub reads `per_page`, and Gitea `limit`.
    ASSIGN_OR_RETURN(
        const ForgeConnection::Reply reply,
        connection.Call("GET", absl::StrCat(path, "per_page=100&limit=50&page=", page)));
    const Json items = Json::parse(reply.body, nullptr, false);
    if (!items.is_array()) return NotTheApi(path);
    if (std::any_of(items.begin(), items.end(), visit) || !reply.has_next_page)
      return absl::OkStatus();
  }
  return Invalid("GET /", path, ": it has more than ", kMostPages, " pages");
}

absl::Status Write(ForgeConnection& connection, const std::string& method, const std::string& path,
                   const Json& object) {
  return connection.Call(method, path, object.dump(-1, ' ', false, Json::error_handler_t::replace))
      .status();
}

PullRequest PullRequestOf(const Json& pull) {
  return {Number(pull, "/number"), Text(pull, "/head/sha")};
}

}  // namespace

bool IsCommitHash(absl::string_view commit) {
  return (commit.size() == 40 || commit.size() == 64) && std::ranges::all_of(commit, [](char c) {
           return absl::ascii_isxdigit(c) && !absl::ascii_isupper(c);
         });
}

absl::Status Forge::SetStatus(const std::string& repository, const std::string& commit,
                              const CommitStatus& status) {
  Json object = {
      {"context", status.context}, {"state", status.state}, {"description", status.description}};
  if (!status.url.empty()) object["target_url"] = status.url;
  return Write(connection_, "POST", absl::StrCat("repos/", repository, "/statuses/", commit),
               object);
}

absl::StatusOr<std::optional<PullRequest>> Forge::FindPullRequest(const std::string& repository,
                                                                  const pb::Run& run) {
  const std::string pulls = absl::StrCat("repos/", repository, "/pulls");
  if (run.pull_request() > 0) {
    ASSIGN_OR_RETURN(const Json pull,
                     GetObject(connection_, absl::StrCat(pulls, "/", run.pull_request())));
    return PullRequestOf(pull);
  }
  std::optional<PullRequest> best;
  int best_score = 0;
  RETURN_IF_ERROR(Search(connection_, pulls + "?state=open&", [&](const Json& pull) {
    const bool has_commit = Text(pull, "/head/sha") == run.commit();
    // A fork's branch may have the name of one of ours.
    const bool has_branch = !run.branch().empty() && Text(pull, "/head/ref") == run.branch() &&
                            Number(pull, "/head/repo/id") == Number(pull, "/base/repo/id");
    if (const int score = (has_commit ? 2 : 0) + (has_branch ? 1 : 0); score > best_score) {
      best_score = score;
      best = PullRequestOf(pull);
    }
    return has_commit && has_branch;
  }));
  return best;
}

absl::Status Forge::SetComment(const std::string& repository, int64_t pull_request,
                               const std::string& markdown) {
  if (user_ == 0) {
    ASSIGN_OR_RETURN(const Json user, GetObject(connection_, "user"));
    user_ = Number(user, "/id");
  }
  // Looking each time also finds a comment whose reply was lost on its way here.
  const std::string issues = absl::StrCat("repos/", repository, "/issues/");
  const std::string comments = absl::StrCat(issues, pull_request, "/comments");
  int64_t id = 0;
  std::string earlier;
  RETURN_IF_ERROR(Search(connection_, comments + "?", [&](const Json& comment) {
    earlier = Text(comment, "/body");
    if (Number(comment, "/user/id") == user_ && absl::StartsWith(earlier, kMarker))
      id = Number(comment, "/id");
    return id != 0;
  }));
  const std::string body = absl::StrCat(kMarker, "\n", absl::StripAsciiWhitespace(markdown));
  if (id == 0) return Write(connection_, "POST", comments, {{"body", body}});
  if (body == earlier) return absl::OkStatus();
  return Write(connection_, "PATCH", absl::StrCat(issues, "comments/", id), {{"body", body}});
}

}  // namespace frameproof
