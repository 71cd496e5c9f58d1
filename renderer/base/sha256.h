#pragma once

#include <memory>
#include <string>

#include "absl/strings/string_view.h"

struct SHA256state_st;

namespace frameproof {

// Hashes bytes that come in parts.
class Sha256Hasher {
 public:
  Sha256Hasher();
  Sha256Hasher(const Sha256Hasher& other);
  Sha256Hasher& operator=(const Sha256Hasher&) = delete;
  ~Sha256Hasher();

  void Add(const void* data, size_t size);
  // As 64 lowercase hex digits.
  std::string Finish();

 private:
  std::unique_ptr<SHA256state_st> state_;
};

std::string Sha256(absl::string_view bytes);

inline bool IsSha256(absl::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == absl::string_view::npos;
}

}  // namespace frameproof
