#include "server/engine/jobs/content_store.h"

#include <map>

#include "absl/strings/str_join.h"
#include "renderer/base/sha256.h"

namespace frameproof {
namespace {

using ByHash = std::map<std::string, Bytes>;

std::string NameOf(const pb::File& file) { return file.name().empty() ? "the file" : file.name(); }

absl::Status CheckFile(const pb::File& file) {
  if (std::ssize(file.data()) > limits::kFileBytes) {
    return Invalid(NameOf(file), " is past the limit of ", limits::kFileBytes, " bytes");
  }
  if (!file.sha256().empty() && !IsSha256(file.sha256())) {
    return InvalidField("sha256", "that of ", NameOf(file), " is not 64 lowercase hex digits");
  }
  return absl::OkStatus();
}

absl::Status Verify(const std::string& hash, absl::string_view bytes) {
  if (Sha256(bytes) == hash) return absl::OkStatus();
  return InvalidField("sha256", "the content sent for ", hash, " has another hash");
}

absl::StatusOr<Bytes> Read(const pb::File& file, const ByHash& held) {
  if (!file.error().empty()) return Invalid(file.error());
  if (const auto found = held.find(file.sha256()); found != held.end()) return found->second;
  if (file.data().empty())
    return Invalid(NameOf(file), ": the request gives neither its data nor its sha256");
  // The request outlives its readers.
  return Bytes(Bytes(), &file.data());
}

}  // namespace

FileSource ContentStore::ForCall(Fetch fetch) {
  return [this, fetch = std::move(fetch)](std::span<const pb::File* const> files) {
    return Open(files, fetch);
  };
}

absl::StatusOr<OpenFiles> ContentStore::Open(std::span<const pb::File* const> files,
                                             const Fetch& fetch) {
  auto held = std::make_shared<ByHash>();
  const auto keep = [&](const std::string& hash, std::string content) {
    const Bytes& bytes = (*held)[hash] = std::make_shared<const std::string>(std::move(content));
    cache_.Insert(hash, bytes, std::ssize(*bytes));
  };
  for (const pb::File* file : files) {
    RETURN_IF_ERROR(CheckFile(*file));
    if (file->sha256().empty()) continue;
    if (file->data().empty()) {
      if (Bytes& bytes = (*held)[file->sha256()]; !bytes) bytes = cache_.Find(file->sha256());
      continue;
    }
    RETURN_IF_ERROR(Verify(file->sha256(), file->data()));
    keep(file->sha256(), file->data());
  }

  std::vector<std::string> missing;
  for (const auto& [hash, bytes] : *held) {
    if (!bytes) missing.push_back(hash);
  }
  if (!missing.empty() && !fetch) {
    missing.resize(std::min<size_t>(missing.size(), 32));
    return absl::FailedPreconditionError(absl::StrCat(
        "the daemon lacks these files, so send their data: ", absl::StrJoin(missing, " ")));
  }
  size_t received = 0;
  int64_t total = 0;
  const Receive receive = [&](std::string bytes) {
    RETURN_IF_ERROR(CheckRange("the bytes of the files needed at once", total += std::ssize(bytes),
                               0, limits::kUploadBytes));
    RETURN_IF_ERROR(Verify(missing[received], bytes));
    keep(missing[received++], std::move(bytes));
    return absl::OkStatus();
  };
  if (!missing.empty()) RETURN_IF_ERROR(fetch(missing, receive));
  return [held](const pb::File& file) { return Read(file, *held); };
}

}  // namespace frameproof
