#include "server/checks/digest.h"

// OpenSSL's newer interface reads a configuration file first, which takes longer than most runs.
#define OPENSSL_API_COMPAT 0x10101000L
#include <openssl/sha.h>

#include <array>

#include "absl/strings/escaping.h"

namespace frameproof {
namespace {

class Hasher {
 public:
  Hasher() { SHA256_Init(&context_); }

  void Add(const void* data, size_t size) { SHA256_Update(&context_, data, size); }

  std::string Finish() {
    std::array<char, SHA256_DIGEST_LENGTH> hash{};
    SHA256_Final(reinterpret_cast<unsigned char*>(hash.data()), &context_);
    return absl::BytesToHexString({hash.data(), hash.size()});
  }

 private:
  SHA256_CTX context_{};
};

}  // namespace

std::string Sha256(absl::string_view bytes) {
  Hasher hasher;
  hasher.Add(bytes.data(), bytes.size());
  return hasher.Finish();
}

std::string Digest(const Image& image) {
  const Size size = image.size();
  Hasher hasher;
  for (const Coord side : {size.width, size.height}) {
    const uint32_t big_endian = __builtin_bswap32(side);
    hasher.Add(&big_endian, sizeof(big_endian));
  }
  Buffer<Color> scratch;
  Buffer<Color> swapped;
  swapped.Reserve(size.width);
  for (Coord y = 0; y < size.height; ++y) {
    ActiveKernels().swap_bytes(swapped.data(), image.Row({0, y}, size.width, scratch), size.width);
    hasher.Add(swapped.data(), 4 * size.width);
  }
  return hasher.Finish();
}

}  // namespace frameproof
