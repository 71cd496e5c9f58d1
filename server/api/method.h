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

// One method of a service, whatever carries it.
struct Method {
  std::string path() const { return MethodPath(service, name); }

  std::string service;
  std::string name;
  bool streams = false;
  // Whether a read-only token is refused.
  bool writes = false;
  std::function<absl::Status(Call& call, const Caller& caller)> serve;
};

// The methods borrow the arguments.
std::vector<Method> RenderMethods(Engine& engine, ContentStore& content);
// `history` may be null. Pictures are verified on `pool`.
std::vector<Method> HistoryMethods(History* history, WorkerPool& pool);

// Serves a method that has one request and one reply. answer(request, call, caller) gives the
// reply.
template <typename Request, typename Answer>
auto Unary(const Answer& answer, absl::string_view advice_if_large = "") {
  return [=](Call& call, const Caller& caller) {
    // What a stock client accepts.
    constexpr size_t kMaxReply = size_t{4} << 20;
    Request request;
    RETURN_IF_ERROR(call.Read(request));
    ASSIGN_OR_RETURN(const auto response, answer(request, call, caller));
    if (response.ByteSizeLong() <= kMaxReply) return call.Write(response);
    return absl::OutOfRangeError(absl::StrCat("the reply would pass 4 MiB", advice_if_large));
  };
}

}  // namespace frameproof
