#include "server/http/exchange.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"
#include "renderer/base/words.h"
#include "server/messages/json_lines.h"

namespace frameproof {
namespace {

namespace util = google::protobuf::util;

constexpr char kJson[] = "application/json";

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
  if (const std::optional<JsonFault> fault = FindJsonFault(json))
    return Invalid("the request's JSON, line ", fault->line, ": ", fault->message);
  std::string binary;
  const auto status =
      util::JsonToBinaryString(kResolver, "type.googleapis.com/" + type, json, &binary);
  if (!status.ok()) return Invalid("the request's JSON: ", status.message().ToString());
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

absl::Status Exchange::CheckLength(int64_t bytes) const {
  // JSON spells files in base64.
  const int64_t limit = media_type() == kJson ? kRequestBytes / 3 * 4 : kRequestBytes;
  return CheckRange("the request, in bytes", bytes, 0, limit);
}

absl::Status Exchange::Append(absl::string_view part) {
  const int64_t size = std::ssize(body_) + std::ssize(part);
  RETURN_IF_ERROR(CheckLength(size));
  // It is copied as it grows, and again as it is parsed.
  RETURN_IF_ERROR(heap::CheckRoom(2 * size));
  absl::StrAppend(&body_, part);
  return absl::OkStatus();
}

bool Exchange::IsLate() const {
  return deadline_ && std::chrono::steady_clock::now() >= *deadline_;
}

absl::Status Exchange::Read(google::protobuf::Message& request) {
  std::string bytes = std::move(body_);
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

HttpResponse ErrorResponse(const absl::Status& error) {
  const std::string code = absl::IsCancelled(error)
                               ? "canceled"
                               : absl::AsciiStrToLower(absl::StatusCodeToString(error.code()));
  const nlohmann::json body = {{"code", code}, {"message", Printable(error.message())}};
  HttpResponse response{HttpCodeFor(error.code()), kJson, body.dump()};
  if (absl::IsUnauthenticated(error)) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace frameproof
