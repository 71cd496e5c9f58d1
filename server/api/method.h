#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/api/call.h"
#include "server/engine/jobs/content_store.h"
#include "server/engine/jobs/engine.h"
#include "server/history/history.h"
#include "server/wire/methods.h"
#include "server/wire/tokens.h"

namespace frameproof {

inline constexpr const char* kServices[] = {kRenderService, kHistoryService};

// A read-only token is refused the methods that write.
enum class Access : uint8_t { kRead, kWrite };

using ServeFunction = std::function<absl::Status(Call& call, const Caller& caller)>;

// One method of a service, whatever carries it.
struct Method {
  std::string path;
  std::string name;
  bool streams;
  Access access;
  ServeFunction serve;
};

// What serves the method that takes a given type of request. Unary and Streaming make them.
struct Handler {
  const google::protobuf::Descriptor* request;
  bool streams;
  Access access;
  ServeFunction serve;
};

// The methods that the schema declares for `service`, each with its handler. Throws
// std::logic_error unless they match one to one, so a daemon that lacks a method doesn't start.
std::vector<Method> MethodsOf(const std::string& service, const std::vector<Handler>& handlers);

// The methods borrow the arguments.
std::vector<Method> RenderMethods(Engine& engine, ContentStore& content);
// `history` may be null. Pictures are verified on `pool`.
std::vector<Method> HistoryMethods(History* history, WorkerPool& pool);

// Serves a method that has one request and one reply. answer(request, call, caller) gives the
// reply.
template <typename Request, typename Answer>
Handler Unary(Access access, const Answer& answer, absl::string_view advice_if_large = "") {
  const auto serve = [=](Call& call, const Caller& caller) {
    // What a stock client accepts.
    constexpr size_t kMaxReply = size_t{4} << 20;
    Request request;
    RETURN_IF_ERROR(call.Read(request));
    ASSIGN_OR_RETURN(const auto response, answer(request, call, caller));
    if (response.ByteSizeLong() <= kMaxReply) return call.WriteLast(response);
    return absl::OutOfRangeError(absl::StrCat("the reply would pass 4 MiB", advice_if_large));
  };
  return {.request = Request::descriptor(), .streams = false, .access = access, .serve = serve};
}

// Serves a method that streams both ways. `serve` reads and writes the messages itself.
template <typename Request>
Handler Streaming(Access access, const std::function<absl::Status(Call& call)>& serve) {
  return {.request = Request::descriptor(),
          .streams = true,
          .access = access,
          .serve = [serve](Call& call, const Caller& /*caller*/) { return serve(call); }};
}

}  // namespace frameproof
