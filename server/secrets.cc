#include "server/secrets.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

#include <fstream>
#include <sstream>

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

absl::StatusOr<Tls> ReadTls(const std::string& certificate_file, const std::string& key_file) {
  Tls tls;
  if (certificate_file.empty() && key_file.empty()) return tls;
  ASSIGN_OR_RETURN(tls.certificate, ReadText(certificate_file));
  ASSIGN_OR_RETURN(tls.key, ReadText(key_file));
  // Neither server would say what was wrong with them.
  const Owned<X509> certificate(
      PEM_read_bio_X509(Source(tls.certificate).get(), nullptr, nullptr, nullptr), X509_free);
  if (!certificate) return Invalid(certificate_file, ": it has no PEM certificate");
  char no_passphrase[] = "";
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(Source(tls.key).get(), nullptr, nullptr, no_passphrase),
      EVP_PKEY_free);
  if (!key) return Invalid(key_file, ": it has no PEM private key without a passphrase");
  if (X509_check_private_key(certificate.get(), key.get()) != 1)
    return Invalid(key_file, ": this is not the key of ", certificate_file);
  return tls;
}

}  // namespace frameproof
