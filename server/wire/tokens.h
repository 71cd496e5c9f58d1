#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace frameproof {

struct Token {
  std::string secret;
  // Who holds it. It may be empty.
  std::string name;
};

// Each line is a token, and perhaps a name after it. Blank lines, and those that start with #, are
// skipped. Errors give `source` and the line, and never the token.
absl::StatusOr<std::vector<Token>> ParseTokens(absl::string_view source, absl::string_view text);

struct Caller {
  std::string name;
  bool may_write = false;
};

// Says who a request is from. With no tokens, anyone may do anything.
class Gatekeeper {
 public:
  // Refuses a token that was already added with the other kind of access.
  absl::Status Add(const Token& token, bool may_write);
  bool is_open() const { return by_hash_.empty(); }

  // `authorization` is that header's value. The error is Unauthenticated.
  absl::StatusOr<Caller> Identify(absl::string_view authorization) const;

 private:
  // Keyed by the token's hash, so that timing doesn't show how close a guess was.
  std::map<std::string, Caller> by_hash_;
};

}  // namespace frameproof
