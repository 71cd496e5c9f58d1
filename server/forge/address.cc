#include "server/forge/address.h"

#include <curl/curl.h>

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/status.h"
#include "server/wire/address.h"

namespace frameproof {
namespace {

std::string PartOf(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url, part, &text, CURLU_NO_DEFAULT_PORT);
  const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
  return text == nullptr ? "" : text;
}

bool IsName(absl::string_view name) {
  return !name.empty() && name != "." && name != ".." && std::ranges::all_of(name, [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '.';
  });
}

}  // namespace

absl::StatusOr<ForgeAddress> ForgeAddress::Parse(const std::string& api_url,
                                                 const std::string& remote_host) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
  // The error doesn't quote the address, which may hold a password.
  if (!(api_url.starts_with("https://") || api_url.starts_with("http://")) ||
      api_url.find_first_of("?#") != std::string::npos ||
      curl_url_set(url.get(), CURLUPART_URL, api_url.c_str(), CURLU_DISALLOW_USER) != CURLUE_OK) {
    return Invalid(
        "expected the address of an API, with no user or query, such as https://api.github.com or "
        "https://git.example.com/api/v1");
  }
  ForgeAddress address;
  address.api_url = absl::StrCat(absl::StripSuffix(PartOf(url.get(), CURLUPART_URL), "/"), "/");
  address.api_host = HostOf(PartOf(url.get(), CURLUPART_HOST));
  const std::string path = PartOf(url.get(), CURLUPART_PATH);
  const size_t api = path.rfind("/api/");
  if (api != std::string::npos) address.folder = path.substr(1, api);
  // GitHub gives its API a host of its own.
  const absl::string_view implied =
      path == "/" ? absl::StripPrefix(address.api_host, "api.") : address.api_host;
  address.remote_host = remote_host.empty() ? std::string(implied) : HostOf(remote_host);
  return address;
}

std::optional<std::string> ForgeAddress::RepositoryOf(absl::string_view project) const {
  const std::pair<absl::string_view, absl::string_view> place =
      absl::StrSplit(project, absl::MaxSplits('/', 1));
  // A remote's port may be that of SSH, and then its path has no folder.
  if (HostOf(place.first) != remote_host) return std::nullopt;
  const absl::string_view path = std::ranges::count(place.second, '/') > 1
                                     ? absl::StripPrefix(place.second, folder)
                                     : place.second;
  const std::vector<absl::string_view> names = absl::StrSplit(path, '/');
  if (names.size() != 2 || !std::ranges::all_of(names, IsName)) return std::nullopt;
  return std::string(path);
}

}  // namespace frameproof
