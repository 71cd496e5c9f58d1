#include "server/forge/connection.h"

#include <curl/curl.h>

#include <algorithm>
#include <ctime>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "renderer/base/status.h"
#include "renderer/base/version.h"
#include "renderer/base/words.h"
#include "server/wire/address.h"

namespace frameproof {
namespace {

using std::chrono::seconds;

// A page of 100 comments, each as long as GitHub allows.
constexpr size_t kLongestBody = size_t{32} << 20;
constexpr size_t kLongestError = 300;
constexpr int kMostRedirects = 3;
constexpr int64_t kLongestWaitSeconds = 3600;
// GitHub asks for a second between writes, where there are many.
constexpr int kWritesAtOnce = 20;

size_t Append(char* data, size_t /*one*/, size_t size, void* out) noexcept try {
  auto& body = *static_cast<std::string*>(out);
  if (body.size() + size > kLongestBody) return 0;
  body.append(data, size);
  return size;
} catch (const std::bad_alloc&) {
  return 0;
}

std::string HeaderOf(CURL* call, const char* name) {
  curl_header* header = nullptr;
  return curl_easy_header(call, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value
                                                                                 : "";
}

// Unlike curl_easy_perform, this stops without delay.
CURLcode Perform(CURLM* transfers, CURL* call, const std::stop_token& stop) {
  const std::stop_callback wake(stop, [&] { curl_multi_wakeup(transfers); });
  curl_multi_add_handle(transfers, call);
  int running = 0;
  while (!stop.stop_requested() && curl_multi_perform(transfers, &running) == CURLM_OK &&
         running > 0)
    curl_multi_poll(transfers, nullptr, 0, 1000, nullptr);
  int left = 0;
  const CURLMsg* done = curl_multi_info_read(transfers, &left);
  const CURLcode result = done == nullptr ? CURLE_ABORTED_BY_CALLBACK : done->data.result;
  curl_multi_remove_handle(transfers, call);
  return result;
}

}  // namespace

struct ForgeConnection::Response {
  long code = 0;
  Reply reply;
  std::string redirect;
  // What its headers ask for.
  int64_t wait_seconds = 0;
};

ForgeConnection::ForgeConnection(ForgeAccess access, std::stop_token stop)
    : access_(std::move(access)), stop_(std::move(stop)) {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  transfers_.reset(curl_multi_init(), curl_multi_cleanup);
}

absl::StatusOr<ForgeConnection::Reply> ForgeConnection::Call(const std::string& method,
                                                             const std::string& path,
                                                             const std::string& json) {
  const std::string what = absl::StrCat(method, " /", path);
  if (!json.empty())
    next_write_ = std::max(next_write_, Clock::now() - seconds(kWritesAtOnce)) + seconds(1);
  std::string url = access_.address.api_url + path;
  for (int redirects = 0;; ++redirects) {
    if (Clock::now() < refused_until_)
      return absl::UnavailableError(what + ": the forge takes no calls for now");
    ASSIGN_OR_RETURN(Response response, At(what, Send(method, url, json)));
    const bool limited = NoteRateLimit(response);
    if (response.code / 100 == 2) return std::move(response.reply);
    // A repository that was renamed answers from another path.
    if (redirects == kMostRedirects || !response.redirect.starts_with(access_.address.api_url))
      return At(what, ErrorOf(response, limited));
    url = response.redirect;
  }
}

absl::StatusOr<ForgeConnection::Response> ForgeConnection::Send(const std::string& method,
                                                                const std::string& url,
                                                                const std::string& json) {
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const std::string& header : {"Authorization: Bearer " + access_.token,
                                    std::string("Accept: application/vnd.github+json"),
                                    std::string("Content-Type: application/json"),
                                    absl::StrCat("User-Agent: frameproofd/", kVersion)})
    headers.reset(curl_slist_append(headers.release(), header.c_str()));

  Response response;
  const std::unique_ptr<CURL, void (*)(CURL*)> owned(curl_easy_init(), curl_easy_cleanup);
  CURL* call = owned.get();
  curl_easy_setopt(call, CURLOPT_URL, url.c_str());
  curl_easy_setopt(call, CURLOPT_CUSTOMREQUEST, method.c_str());
  curl_easy_setopt(call, CURLOPT_HTTPHEADER, headers.get());
  if (!json.empty()) curl_easy_setopt(call, CURLOPT_POSTFIELDS, json.c_str());
  // If a reused connection closes, libcurl sends the call again, which could double a comment.
  if (method == "POST") curl_easy_setopt(call, CURLOPT_FRESH_CONNECT, 1L);
  curl_easy_setopt(call, CURLOPT_WRITEFUNCTION, Append);
  curl_easy_setopt(call, CURLOPT_WRITEDATA, &response.reply.body);
  curl_easy_setopt(call, CURLOPT_CONNECTTIMEOUT, 10L);
  curl_easy_setopt(call, CURLOPT_TIMEOUT, 30L);
  curl_easy_setopt(call, CURLOPT_NOSIGNAL, 1L);
  // Otherwise stopping would wait for a name to be resolved.
  curl_easy_setopt(call, CURLOPT_QUICK_EXIT, 1L);
  if (IsLoopback(access_.address.api_host)) curl_easy_setopt(call, CURLOPT_NOPROXY, "*");
  if (!access_.authorities.empty()) {
    curl_blob pem{const_cast<char*>(access_.authorities.data()), access_.authorities.size(),
                  CURL_BLOB_COPY};
    curl_easy_setopt(call, CURLOPT_CAINFO_BLOB, &pem);
    curl_easy_setopt(call, CURLOPT_CAPATH, nullptr);
  }
  if (const CURLcode result = Perform(transfers_.get(), call, stop_); result != CURLE_OK) {
    refused_until_ = Clock::now() + seconds(1);
    return absl::UnavailableError(curl_easy_strerror(result));
  }

  curl_easy_getinfo(call, CURLINFO_RESPONSE_CODE, &response.code);
  const char* redirect = nullptr;
  curl_easy_getinfo(call, CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) response.redirect = redirect;
  response.reply.has_next_page = absl::StrContains(HeaderOf(call, "Link"), "rel=\"next\"");
  curl_easy_getinfo(call, CURLINFO_RETRY_AFTER, &response.wait_seconds);
  if (int64_t reset = 0; HeaderOf(call, "X-RateLimit-Remaining") == "0" &&
                         absl::SimpleAtoi(HeaderOf(call, "X-RateLimit-Reset"), &reset)) {
    const int64_t now = std::time(nullptr);
    response.wait_seconds = std::max(response.wait_seconds, std::max(reset, now + 1) - now);
  }
  return response;
}

bool ForgeConnection::NoteRateLimit(const Response& response) {
  int64_t wait = response.wait_seconds;
  const bool limited =
      response.code == 429 ||
      (response.code == 403 && (wait > 0 || absl::StrContains(response.reply.body, "rate limit")));
  // Where GitHub doesn't say how long, it asks for a minute, and then for longer.
  if (limited && wait <= 0) wait = 60 << std::min(refusals_, 6);
  refusals_ = limited ? refusals_ + 1 : 0;
  refused_until_ = Clock::now() + seconds(std::clamp<int64_t>(wait, 0, kLongestWaitSeconds));
  return limited;
}

absl::Status ForgeConnection::ErrorOf(const Response& response, bool limited) const {
  const std::string said =
      response.redirect.empty() ? response.reply.body : "not following it to " + response.redirect;
  // Gitea quotes a token that it doesn't know.
  const std::string message = absl::StrCat(
      response.code, " ",
      Printable(absl::StrReplaceAll(said, {{access_.token, "TOKEN"}}).substr(0, kLongestError)));
  // A token that has expired will be replaced, and what waited is then sent.
  const bool may_pass =
      limited || response.code == 401 || response.code == 408 || response.code >= 500;
  return may_pass ? absl::UnavailableError(message) : absl::FailedPreconditionError(message);
}

}  // namespace frameproof
