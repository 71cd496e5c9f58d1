#include "server/http/exchange.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "renderer/base/room.h"
#include "renderer/base/words.h"
#include "renderer/formats/binary/compression.h"
#include "server/messages/json_lines.h"

namespace frameproof {
namespace {

namespace util = google::protobuf::util;

constexpr char kJson[] = "application/json";
constexpr char kHttpCodePayload[] = "frameproof/http-code";

int HttpCodeFor(absl::StatusCode code) {
  using enum absl::StatusCode;
  switch (code) {
    case kInvalidArgument:
    case kFailedPrecondition:
    case kOutOfRange:
      return 400;
    case kUnauthenticated:
      return 401;
    case kPermissionDenied:
      return 403;
    case kNotFound:
      return 404;
    case kAborted:
      return 409;
    case kResourceExhausted:
      return 429;
    case kCancelled:
      return 499;
    case kUnimplemented:
      return 501;
    case kUnavailable:
      return 503;
    case kDeadlineExceeded:
      return 504;
    default:
      return 500;
  }
}

absl::StatusOr<std::string> JsonToBinary(const std::string& json, const std::string& type) {
  static util::TypeResolver* const kResolver = util::NewTypeResolverForDescriptorPool(
      "type.googleapis.com", google::protobuf::DescriptorPool::generated_pool());
  if (const Refusable refusable; const std::optional<JsonFault> fault = FindJsonFault(json))
    return Invalid("the request's JSON, line ", fault->line, ": ", fault->message);
  std::string binary;
  const auto status =
      util::JsonToBinaryString(kResolver, "type.googleapis.com/" + type, json, &binary);
  if (!status.ok()) return Invalid("the request's JSON: ", std::string(status.message()));
  return binary;
}

}  // namespace

Exchange::Exchange(std::string verb, std::string path, Connection connection)
    : verb_(std::move(verb)), path_(std::move(path)), connection_(std::move(connection)) {
  if (uint32_t timeout = 0; absl::SimpleAtoi(header("Connect-Timeout-Ms"), &timeout))
    deadline_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(timeout);
}

std::string Exchange::media_type() const {
  const absl::string_view type = header("Content-Type");
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(type.substr(0, type.find(';'))));
}

// JSON spells files in base64.
int64_t Exchange::MostBytes() const {
  return media_type() == kJson ? kRequestBytes / 3 * 4 : kRequestBytes;
}

absl::Status Exchange::CheckLength(int64_t bytes) const {
  return CheckRange("the request, in bytes", bytes, 0, MostBytes());
}

bool Exchange::IsGzipped() const {
  return absl::EqualsIgnoreCase(header("Content-Encoding"), "gzip");
}

absl::Status Exchange::CheckEncoding() const {
  const absl::string_view encoding = header("Content-Encoding");
  if (encoding.empty() || absl::EqualsIgnoreCase(encoding, "identity") || IsGzipped())
    return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat("Content-Encoding: ", Quoted(encoding),
                                               " is not supported; use gzip or identity"));
}

absl::Status Exchange::Append(absl::string_view part) {
  const int64_t size = std::ssize(body_) + std::ssize(part);
  wanted_bytes_ = static_cast<int64_t>(body_.capacity()) + 2 * size;
  absl::Status status = CheckLength(size);
  // It is copied as it grows, and again as it is parsed.
  if (status.ok()) status = heap::CheckRoom(2 * size);
  if (status.ok()) {
    absl::StrAppend(&body_, part);
  } else {
    std::string().swap(body_);
  }
  return status;
}

bool Exchange::IsLate() const {
  return deadline_ && std::chrono::steady_clock::now() >= *deadline_;
}

absl::Status Exchange::Read(google::protobuf::Message& request) {
  std::string bytes = std::move(body_);
  if (IsGzipped() && !bytes.empty()) {
    const Refusable refusable;
    ASSIGN_OR_RETURN(bytes, At("the request", Gunzip(bytes, MostBytes())));
  }
  if (media_type() == kJson) {
    RETURN_IF_ERROR(heap::CheckRoom(3 * std::ssize(bytes)));
    ASSIGN_OR_RETURN(bytes, JsonToBinary(bytes, request.GetTypeName()));
  }
  return ParseRequest(bytes, request);
}

absl::Status Exchange::Write(const google::protobuf::Message& response) {
  reply_.type = media_type();
  const bool written = reply_.type == kJson ? util::MessageToJsonString(response, &reply_.body).ok()
                                            : response.SerializeToString(&reply_.body);
  return written ? absl::OkStatus() : absl::InternalError("the reply can't be written");
}

absl::Status WithHttpCode(int code, absl::Status error) {
  error.SetPayload(kHttpCodePayload, absl::Cord(absl::StrCat(code)));
  return error;
}

HttpResponse ErrorResponse(const absl::Status& error) {
  const std::string code = absl::IsCancelled(error)
                               ? "canceled"
                               : absl::AsciiStrToLower(absl::StatusCodeToString(error.code()));
  const nlohmann::json body = {{"code", code}, {"message", Printable(error.message())}};
  HttpResponse response{HttpCodeFor(error.code()), kJson, body.dump()};
  if (const auto own = error.GetPayload(kHttpCodePayload))
    response.code = std::stoi(std::string(*own));
  if (absl::IsUnavailable(error)) response.headers["Connection"] = "close";
  if (absl::IsUnauthenticated(error)) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace frameproof
