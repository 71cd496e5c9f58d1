#include "server/http/site.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/words.h"
#include "server/wire/address.h"

namespace frameproof {
namespace {

constexpr absl::string_view kHealth = "/healthz";
constexpr absl::string_view kMetrics = "/metrics";
constexpr absl::string_view kFrames = "/frames/";
constexpr int kWrongType = 415;

HttpResponse Guarded(HttpResponse response) {
  response.headers.insert({
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
       "connect-src 'self'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'; "
       "frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Cache-Control", "no-store"},
  });
  return response;
}

// Asks GetFrame for a picture's pieces, on behalf of an HTTP request.
class PictureCall final : public Call {
 public:
  PictureCall(Exchange& exchange, const std::string& digest) : exchange_(exchange) {
    request_.set_digest(digest);
  }

  absl::string_view protocol() const override { return exchange_.protocol(); }
  std::string peer() const override { return exchange_.peer(); }
  absl::string_view authorization() const override { return exchange_.authorization(); }
  bool IsCancelled() override { return exchange_.IsCancelled(); }
  bool IsLate() const override { return exchange_.IsLate(); }

  absl::Status Read(google::protobuf::Message& request) override {
    request_.set_offset(std::ssize(png));
    request.CopyFrom(request_);
    return absl::OkStatus();
  }

  absl::Status Write(const google::protobuf::Message& response) override {
    const auto& piece = static_cast<const pb::GetFrameResponse&>(response);
    RETURN_IF_ERROR(heap::CheckRoom(piece.size()));
    png += piece.data();
    whole = std::ssize(png) == piece.size();
    return absl::OkStatus();
  }

  std::string png;
  bool whole = false;

 private:
  Exchange& exchange_;
  pb::GetFrameRequest request_;
};

}  // namespace

// Any site can point its own name at this address. It can't make a browser send one of these.
bool Site::IsKnownAs(const std::string& host) const {
  if (host == "localhost" || IsIpAddress(host) || std::ranges::count(names_, host) > 0) return true;
  // Kubernetes calls a Service NAME.NAMESPACE.svc too, which no public DNS answers for.
  const std::vector<std::string> parts = absl::StrSplit(host, absl::MaxSplits('.', 2));
  return parts.size() == 3 && (parts[2] == "svc" || parts[2] == "svc.cluster.local") &&
         std::ranges::count(names_, parts[0]) > 0;
}

absl::Status Site::CheckSource(const Exchange& exchange) const {
  const absl::string_view authority = exchange.header("Host");
  const std::string host = HostOf(authority);
  if (!IsKnownAs(host)) {
    return absl::PermissionDeniedError(absl::StrCat("Host: this daemon isn't known as ",
                                                    Quoted(host),
                                                    "; start it with --public-url or --host"));
  }
  const absl::string_view origin = exchange.header("Origin");
  absl::string_view site = origin;
  if (!absl::ConsumePrefix(&site, "https://")) absl::ConsumePrefix(&site, "http://");
  if (origin.empty() || absl::EqualsIgnoreCase(site, authority)) return absl::OkStatus();
  return absl::PermissionDeniedError(
      absl::StrCat("Origin: a page from ", Quoted(origin), " may not call ", Quoted(authority),
                   "; a proxy must pass the Host header on as it is"));
}

const StaticFile* Site::FindFile(absl::string_view path) const {
  const auto found = std::ranges::find(files_, path, &StaticFile::path);
  return found == files_.end() ? nullptr : &*found;
}

absl::Status Site::Screen(const Exchange& exchange) const {
  const std::string& path = exchange.path();
  // A load balancer's check may give any Host or none, and the answer is no secret.
  if (path != kHealth) {
    RETURN_IF_ERROR(CheckSource(exchange));
    if (api_.draining()) return absl::UnavailableError("the daemon is stopping");
  }
  const Method* method = api_.FindMethod(path);
  const bool is_open = path == kHealth || FindFile(path) != nullptr;
  if (method == nullptr && !is_open && path != kMetrics && !absl::StartsWith(path, kFrames)) {
    if (exchange.verb() != "POST")
      return absl::NotFoundError("there is nothing at " + Quoted(path));
    // To a Connect client, not_found would mean that the method had run.
    return absl::UnimplementedError("this daemon has no method " + Quoted(path));
  }
  if (!is_open) RETURN_IF_ERROR(api_.gatekeeper().Identify(exchange.authorization()).status());

  int64_t length = 0;
  const bool has_length = absl::SimpleAtoi(exchange.header("Content-Length"), &length);
  if (method == nullptr) {
    const bool has_body = length > 0 || !exchange.header("Transfer-Encoding").empty();
    if ((exchange.verb() == "GET" || exchange.verb() == "HEAD") && !has_body)
      return absl::OkStatus();
    return Invalid("use GET here, with no body");
  }
  if (method->streams)
    return absl::UnimplementedError(method->name + " is a stream, so it needs gRPC");
  if (exchange.verb() != "POST") return Invalid("use POST here");
  // No form can send these types, so another site's page can't call without asking first.
  const std::string type = exchange.media_type();
  if (type != "application/json" && type != "application/proto")
    return WithHttpCode(kWrongType,
                        Invalid("Content-Type: use application/json or application/proto"));
  RETURN_IF_ERROR(exchange.CheckEncoding());
  return has_length ? exchange.CheckLength(length) : absl::OkStatus();
}

HttpResponse Site::Refuse(const Exchange& exchange, absl::Status error) {
  if (absl::IsResourceExhausted(error))
    error = api_.MemoryError(!heap::IsTooMuchForOne(exchange.wanted_bytes()));
  const Method* method = api_.FindMethod(exchange.path());
  api_.Record(exchange, method != nullptr ? method->name : "Page", error);
  return Guarded(ErrorResponse(error));
}

HttpResponse Site::Respond(Exchange& exchange) {
  absl::string_view path = exchange.path();
  if (const Method* method = api_.FindMethod(path)) {
    const absl::Status status = api_.Serve(*method, exchange);
    return Guarded(status.ok() ? std::move(exchange.reply()) : ErrorResponse(status));
  }
  if (absl::ConsumePrefix(&path, kFrames))
    return Guarded(Picture(exchange, std::string(absl::StripSuffix(path, ".png"))));
  if (path == kHealth) {
    if (api_.IsServing()) return Guarded({.type = "text/plain", .body = "ok\n"});
    return Guarded({.code = 503, .type = "text/plain", .body = "not serving\n"});
  }
  if (path == kMetrics)
    return Guarded({.type = "text/plain; version=0.0.4", .body = api_.MetricsText()});
  api_.Record(exchange, "Page", absl::OkStatus());
  const StaticFile& file = *FindFile(path);
  return Guarded({.type = std::string(file.type), .body = std::string(file.bytes)});
}

HttpResponse Site::Picture(Exchange& exchange, const std::string& digest) {
  const Method& get_frame = *api_.FindMethod(MethodPath(kHistoryService, "GetFrame"));
  PictureCall call(exchange, Printable(digest));
  while (!call.whole) {
    if (const absl::Status status = api_.Serve(get_frame, call); !status.ok())
      return ErrorResponse(status);
  }
  return {.type = "image/png",
          .body = std::move(call.png),
          .headers = {{"Cache-Control", "private, max-age=31536000, immutable"}}};
}

}  // namespace frameproof
