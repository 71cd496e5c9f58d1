#include "renderer/base/sha256.h"

// OpenSSL's newer interface reads a configuration file first, which takes longer than most runs.
#define OPENSSL_API_COMPAT 0x10101000L
#include <openssl/sha.h>

#include <array>

#include "absl/strings/escaping.h"

namespace frameproof {

Sha256Hasher::Sha256Hasher() : state_(std::make_unique<SHA256_CTX>()) { SHA256_Init(state_.get()); }

Sha256Hasher::Sha256Hasher(const Sha256Hasher& other)
    : state_(std::make_unique<SHA256_CTX>(*other.state_)) {}
Sha256Hasher::~Sha256Hasher() = default;

void Sha256Hasher::Add(const void* data, size_t size) { SHA256_Update(state_.get(), data, size); }

std::string Sha256Hasher::Finish() {
  std::array<char, SHA256_DIGEST_LENGTH> hash{};
  SHA256_Final(reinterpret_cast<unsigned char*>(hash.data()), state_.get());
  return absl::BytesToHexString({hash.data(), hash.size()});
}

std::string Sha256(absl::string_view bytes) {
  Sha256Hasher hasher;
  hasher.Add(bytes.data(), bytes.size());
  return hasher.Finish();
}

}  // namespace frameproof
