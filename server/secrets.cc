#include "server/secrets.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "absl/strings/ascii.h"
#include "renderer/base/status.h"

namespace frameproof {
namespace {

absl::StatusOr<std::string> ReadText(const std::string& path) {
  const std::ifstream file(path);
  if (!file) return Invalid(path, ": ", std::generic_category().message(errno));
  return (std::ostringstream() << file.rdbuf()).str();
}

absl::Status AddTokens(const std::string& source, const std::string& text, bool may_write,
                       Gatekeeper& out) {
  ASSIGN_OR_RETURN(const std::vector<Token> tokens, ParseTokens(source, text));
  for (const Token& token : tokens) RETURN_IF_ERROR(out.Add(token, may_write));
  return absl::OkStatus();
}

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<BIO> Source(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all};
}

Owned<X509> FirstCertificate(const std::string& pem) {
  return {PEM_read_bio_X509(Source(pem).get(), nullptr, nullptr, nullptr), X509_free};
}

}  // namespace

absl::StatusOr<Gatekeeper> ReadTokens(const std::string& full_file,
                                      const std::string& read_only_file) {
  Gatekeeper gatekeeper;
  for (const bool may_write : {true, false}) {
    // One that is set but empty is an error too: a secret that failed to arrive opens no door.
    const char* variable = may_write ? "FRAMEPROOF_TOKEN" : "FRAMEPROOF_READ_TOKEN";
    if (const char* value = std::getenv(variable))
      RETURN_IF_ERROR(AddTokens(variable, value, may_write, gatekeeper));
    const std::string& file = may_write ? full_file : read_only_file;
    if (file.empty()) continue;
    ASSIGN_OR_RETURN(const std::string text, ReadText(file));
    RETURN_IF_ERROR(AddTokens(file, text, may_write, gatekeeper));
  }
  return gatekeeper;
}

absl::StatusOr<std::string> ReadForgeToken(const std::string& file) {
  constexpr char kVariable[] = "FRAMEPROOF_FORGE_TOKEN";
  const char* value = std::getenv(kVariable);
  if (file.empty() && value == nullptr)
    return Invalid("--forge-url needs a token; give --forge-token-file, or set ", kVariable);
  ASSIGN_OR_RETURN(std::string token, file.empty() ? std::string(value) : ReadText(file));
  absl::StripAsciiWhitespace(&token);
  if (!token.empty() && std::ranges::all_of(token, absl::ascii_isgraph)) return token;
  return Invalid(file.empty() ? kVariable : file, ": expected the forge's token, and nothing else");
}

absl::StatusOr<std::string> ReadCertificates(const std::string& file) {
  if (file.empty()) return "";
  ASSIGN_OR_RETURN(std::string pem, ReadText(file));
  if (!FirstCertificate(pem)) return Invalid(file, ": it has no PEM certificate");
  return pem;
}

absl::StatusOr<Tls> ReadTls(const std::string& certificate_file, const std::string& key_file) {
  Tls tls;
  if (certificate_file.empty() && key_file.empty()) return tls;
  // Neither server would say what was wrong with them.
  ASSIGN_OR_RETURN(tls.certificate, ReadCertificates(certificate_file));
  ASSIGN_OR_RETURN(tls.key, ReadText(key_file));
  char no_passphrase[] = "";
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(Source(tls.key).get(), nullptr, nullptr, no_passphrase),
      EVP_PKEY_free);
  if (!key) return Invalid(key_file, ": it has no PEM private key without a passphrase");
  if (X509_check_private_key(FirstCertificate(tls.certificate).get(), key.get()) != 1)
    return Invalid(key_file, ": this is not the key of ", certificate_file);
  return tls;
}

}  // namespace frameproof
