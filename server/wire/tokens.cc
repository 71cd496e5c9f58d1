#include "server/wire/tokens.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/sha256.h"
#include "renderer/base/status.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"

namespace frameproof {

absl::StatusOr<std::vector<Token>> ParseTokens(absl::string_view source, absl::string_view text) {
  constexpr size_t kShortest = 16;
  std::vector<Token> tokens;
  int number = 0;
  for (absl::string_view line : TextLines(text)) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line[0] == '#') continue;
    const absl::string_view secret = line.substr(0, line.find_first_of(" \t"));
    if (secret.size() < kShortest || !std::ranges::all_of(secret, absl::ascii_isgraph)) {
      return Invalid(source, ":", number, ": a token needs at least ", kShortest,
                     " ASCII characters, with no space; `openssl rand -hex 24` makes one");
    }
    tokens.push_back({std::string(secret),
                      Printable(absl::StripLeadingAsciiWhitespace(line.substr(secret.size())))});
  }
  if (tokens.empty()) return Invalid(source, ": it has no token");
  return tokens;
}

absl::Status Gatekeeper::Add(const Token& token, bool may_write) {
  const auto entry =
      by_hash_.try_emplace(Sha256(token.secret), Caller{token.name, may_write}).first;
  if (entry->second.may_write == may_write) return absl::OkStatus();
  return Invalid("one token is given both as a full one and as a read-only one");
}

absl::StatusOr<Caller> Gatekeeper::Identify(absl::string_view authorization) const {
  constexpr absl::string_view kScheme = "Bearer ";
  if (is_open()) return Caller{.may_write = true};
  if (!absl::StartsWithIgnoreCase(authorization, kScheme))
    return absl::UnauthenticatedError("this daemon needs a bearer token");
  const auto found =
      by_hash_.find(Sha256(absl::StripAsciiWhitespace(authorization.substr(kScheme.size()))));
  if (found == by_hash_.end())
    return absl::UnauthenticatedError("this daemon doesn't know that token");
  return found->second;
}

}  // namespace frameproof
